# Dicebook's words in Italian. They are model-translated, and no native speaker has checked them.
# Each line is English, then its translation. A book changes any of them under words: in its rule file.

# Buttons, and what a roll says
Roll: Tira
Reroll: Ritira
Modifier: Modificatore
Copy result: Copia il risultato
Copy link: Copia il link
Copy Markdown: Copia Markdown
Copy CSV: Copia CSV
Copied: Copiato
Shade: Colora
Table tools: Strumenti della tabella
No such row: Nessuna riga corrisponde
exact odds: probabilità esatta
highest: il più alto
lowest: il più basso
middle: il mediano
showing: con
of a kind: uguali
Winner: Vincitore
Example: Esempio
roll on: tira su
pick from: scegli da
"yes": sì
"no": "no"
This is too many dice.: Ci sono troppi dadi.
This number is too large.: Questo numero è troppo grande.

# Lists of entries
Search: Cerca
Filters: Filtri
Any: Qualsiasi
from: da
to: a
of: su
Clear: Azzera
Show more: Mostra altro
Nothing matches: Nessun risultato
Linked from: Collegato da
Name: Nome

# Tables of odds, and charts
Roll (heading): Tiro
Result: Risultato
Outcome: Esito
Chance: Probabilità
Chance at: Probabilità con
At least: Almeno
At most: Al massimo
Any other: Ogni altro
Fraction: Frazione
or less: o meno
or more: o più
Mean: Media
mean: media
spread (SD): deviazione standard
least: minimo
most: massimo
Output: Output
Spread (SD): Deviazione standard
Least: Minimo
Most: Massimo
It has no outcomes.: Non ci sono risultati.
blank: vuota
unbounded: illimitato
Chance of each outcome: Probabilità di ogni esito
Chance of at least each outcome: Probabilità di ottenere almeno ogni esito
The figures: I numeri
Some rows hold several outcomes; CSV and JSON list them all.: Alcune righe raggruppano più esiti; CSV e JSON li elencano tutti.
The roll can explode without end; the chance left out is: Il tiro può esplodere all’infinito; la probabilità omessa è
"Simulated, with 95% intervals. Rolls:": "Simulato, con intervalli al 95%. Tiri:"
"Simulated, with 95% intervals. Fights played:": "Simulato, con intervalli al 95%. Scontri giocati:"
Solved without sampling, to within: Calcolato senza campionamento, con un errore massimo di
"Seed:": "Seme:"
for: per
The closest to AIM is BEST.: Il più vicino a AIM è BEST.
No value of NAME from FIRST to LAST was found to give AIM; the nearest are shown.: Nessun valore di NAME da FIRST a LAST dà AIM; sono mostrati i più vicini.

# Calculators, scales, cards, maps and terms
Rules: Regole
Standard: Standard
some of the choices: alcune delle scelte
The answers could not be loaded.: Impossibile caricare le risposte.
Points: Punti
Amount: Quantità
Unit: Unità
every step: tutti i gradi
That is off the scale.: È fuori scala.
Type a whole number.: Inserisci un numero intero.
Type an amount above 0.: Inserisci una quantità maggiore di 0.
Type a number, or a number and a unit from the list.: Inserisci un numero, o un numero e un'unità dell'elenco.
pick: scegli
Item: Voce
Cost: Costo
Total: Totale
Budget: Budget
Left: Rimanente
Over by: In eccesso
Field: Campo
Value: Valore
Line: Riga
Places: Luoghi
Link: Collegamento
physical: fisico
Term: Termine
Meaning: Significato

# Fights
Hit points: Punti ferita
Seconds per action: Secondi per azione
Attack roll: Tiro per colpire
Defence: Difesa
Damage: Danni
Critical chance: Probabilità di critico
Critical multiplier: Moltiplicatore del critico
Dodge: Schivata
Armour: Armatura
Armor: Armatura
Mitigation: Riduzione dei danni
Abilities, in order: Abilità, in ordine
Attack: Attacco
Wait: Attesa
A sample fight: Uno scontro di esempio
Round: Round
Second: Secondo
Fighter: Combattente
Action: Azione
Effect: Effetto
misses: manca
stuns: stordisce
stunned: stordito
simulated: simulato
solved: calcolato
The estimate: La stima
Step: Passo
Damage per turn: Danni per turno
Damage per second: Danni al secondo
Average damage per second: Danni medi al secondo
Effective damage per second: Danni effettivi al secondo
Effective damage per turn: Danni effettivi per turno
Hit points to get through: Punti ferita da togliere
Own turns to win: Propri turni per vincere
Seconds to win: Secondi per vincere
Largest hit: Colpo più forte
Volatility: Volatilità
Estimated chance to win: Probabilità stimata di vittoria

# The PDF
Download the PDF: Scarica il PDF
Contents: Indice
Introduction: Introduzione
Tables: Tabelle
Index: Indice analitico
p.: p.

# Errata
Added: Aggiunto
Changed: Modificato
Moved: Spostato
Removed: Rimosso
Reworded: Riformulato
Was: Prima
Now: Ora
Figure: Dato
Old: Vecchio
New: Nuovo
Shift: Variazione
points: punti
Range: Intervallo
Heading: Titolo
Subtitle: Sottotitolo
Columns: Colonne
Arguments: Argomenti
Variant: Variante
The book: Il libro
Outside the books: Fuori dai libri
Other changes: Altre modifiche
No rule changed.: Nessuna regola è cambiata.
These have changes that are not quoted, such as to links, pictures, addresses or layout.: Questi hanno modifiche non citate, per esempio a link, immagini, indirizzi o impaginazione.
Some figures could not be compared, as one version of the rules has a mistake.: Non è stato possibile confrontare alcuni dati, perché una versione delle regole contiene un errore.

# Units and large numbers. Each has at most a singular and one plural
second: secondo
seconds: secondi
minute: minuto
minutes: minuti
hour: ora
hours: ore
day: giorno
days: giorni
week: settimana
weeks: settimane
year: anno
years: anni
inch: pollice
inches: pollici
ft: ft
yd: yd
mile: miglio
miles: miglia
mm: mm
cm: cm
m: m
km: km
oz: oz
lb: lb
ton: tonnellata corta
tons: tonnellate corte
g: g
kg: kg
tonne: tonnellata
tonnes: tonnellate
litre: litro
litres: litri
cubic ft: ft³
cubic m: m³
mph: mph
km/h: km/h
million: milioni di
billion: miliardi di
trillion: × 10¹²
quadrillion: × 10¹⁵
quintillion: × 10¹⁸
