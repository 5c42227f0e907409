# Dicebook's words in German. They are model-translated, and no native speaker has checked them.
# Each line is English, then its translation. A book changes any of them under words: in its rule file.

# Buttons, and what a roll says
Roll: Würfeln
Reroll: Neu würfeln
Modifier: Modifikator
Copy result: Ergebnis kopieren
Copy link: Link kopieren
Copy Markdown: Markdown kopieren
Copy CSV: CSV kopieren
Copied: Kopiert
Shade: Einfärben
Table tools: Tabellenwerkzeuge
No such row: Keine passende Zeile
exact odds: exakte Wahrscheinlichkeit
highest: höchster
lowest: niedrigster
middle: mittlerer
showing: mit
of a kind: gleiche
Winner: Sieger
Example: Beispiel
roll on: würfle auf
pick from: wähle aus
"yes": ja
"no": nein
This is too many dice.: Das sind zu viele Würfel.
This number is too large.: Diese Zahl ist zu groß.

# Lists of entries
Search: Suchen
Filters: Filter
Any: Alle
from: von
to: bis
of: von
Clear: Zurücksetzen
Show more: Mehr anzeigen
Nothing matches: Keine Treffer
Linked from: Verlinkt von
Name: Name

# Tables of odds, and charts
Roll (heading): Wurf
Result: Ergebnis
Outcome: Ergebnis
Chance: Chance
Chance at: Chance bei
At least: Mindestens
At most: Höchstens
Any other: Alle anderen
Fraction: Bruch
or less: oder weniger
or more: oder mehr
Mean: Mittelwert
mean: Mittelwert
spread (SD): Standardabweichung
least: Minimum
most: Maximum
Output: Ausgabe
Spread (SD): Standardabweichung
Least: Minimum
Most: Maximum
It has no outcomes.: Es gibt keine Ergebnisse.
blank: leer
unbounded: unbegrenzt
Chance of each outcome: Chance für jedes Ergebnis
Chance of at least each outcome: Chance, mindestens dieses Ergebnis zu erreichen
The figures: Die Zahlen
Some rows hold several outcomes; CSV and JSON list them all.: Manche Zeilen fassen mehrere Ergebnisse zusammen; CSV und JSON führen alle auf.
The roll can explode without end; the chance left out is: Der Wurf kann endlos explodieren; die ausgelassene Chance beträgt
"Simulated, with 95% intervals. Rolls:": "Simuliert, mit 95-%-Intervallen. Würfe:"
"Simulated, with 95% intervals. Fights played:": "Simuliert, mit 95-%-Intervallen. Gespielte Kämpfe:"
Solved without sampling, to within: Ohne Stichproben berechnet, mit einem Fehler von höchstens
"Seed:": "Startwert:"
for: für
The closest to AIM is BEST.: Am nächsten an AIM liegt BEST.
No value of NAME from FIRST to LAST was found to give AIM; the nearest are shown.: Für NAME wurde von FIRST bis LAST kein Wert gefunden, der AIM ergibt; gezeigt sind die nächstliegenden.

# Calculators, scales, cards, maps and terms
Rules: Regeln
Standard: Standard
some of the choices: eine Auswahl der Möglichkeiten
The answers could not be loaded.: Die Antworten konnten nicht geladen werden.
Points: Punkte
Amount: Menge
Unit: Einheit
every step: alle Stufen
That is off the scale.: Das liegt außerhalb der Skala.
Type a whole number.: Gib eine ganze Zahl ein.
Type an amount above 0.: Gib eine Menge über 0 ein.
Type a number, or a number and a unit from the list.: Gib eine Zahl ein, oder eine Zahl und eine Einheit aus der Liste.
pick: wähle
Item: Posten
Cost: Kosten
Total: Summe
Budget: Budget
Left: Übrig
Over by: Überzogen um
Field: Feld
Value: Wert
Line: Zeile
Places: Orte
Link: Verbindung
physical: räumlich
Term: Begriff
Meaning: Bedeutung

# Fights
Hit points: Trefferpunkte
Seconds per action: Sekunden pro Aktion
Attack roll: Angriffswurf
Defence: Verteidigung
Damage: Schaden
Critical chance: Kritische Trefferchance
Critical multiplier: Kritischer Multiplikator
Dodge: Ausweichen
Armour: Rüstung
Armor: Rüstung
Mitigation: Schadensminderung
Abilities, in order: Fähigkeiten, der Reihe nach
Attack: Angriff
Wait: Abwarten
A sample fight: Ein Beispielkampf
Round: Runde
Second: Sekunde
Fighter: Kämpfer
Action: Aktion
Effect: Wirkung
misses: verfehlt
stuns: betäubt das Ziel
stunned: ist betäubt
simulated: simuliert
solved: berechnet
The estimate: Die Schätzung
Step: Schritt
Damage per turn: Schaden pro Zug
Damage per second: Schaden pro Sekunde
Average damage per second: Mittlerer Schaden pro Sekunde
Effective damage per second: Effektiver Schaden pro Sekunde
Effective damage per turn: Effektiver Schaden pro Zug
Hit points to get through: Zu überwindende Trefferpunkte
Own turns to win: Eigene Züge bis zum Sieg
Seconds to win: Sekunden bis zum Sieg
Largest hit: Stärkster Treffer
Volatility: Schwankung
Estimated chance to win: Geschätzte Siegchance

# The PDF
Download the PDF: PDF herunterladen
Contents: Inhalt
Introduction: Einleitung
Tables: Tabellen
Index: Register
p.: S.

# Errata
Added: Hinzugefügt
Changed: Geändert
Moved: Verschoben
Removed: Entfernt
Reworded: Umformuliert
Was: Vorher
Now: Jetzt
Figure: Größe
Old: Alt
New: Neu
Shift: Änderung
points: Punkte
Range: Spanne
Heading: Überschrift
Subtitle: Untertitel
Columns: Spalten
Arguments: Argumente
Variant: Variante
The book: Das Buch
Outside the books: Außerhalb der Bücher
Other changes: Weitere Änderungen
No rule changed.: Keine Regel wurde geändert.
These have changes that are not quoted, such as to links, pictures, addresses or layout.: Hier gibt es Änderungen, die nicht zitiert werden, etwa an Links, Bildern, Adressen oder am Layout.
Some figures could not be compared, as one version of the rules has a mistake.: Manche Zahlen ließen sich nicht vergleichen, da eine Fassung der Regeln einen Fehler enthält.

# Units and large numbers. Each has at most a singular and one plural
second: Sekunde
seconds: Sekunden
minute: Minute
minutes: Minuten
hour: Stunde
hours: Stunden
day: Tag
days: Tage
week: Woche
weeks: Wochen
year: Jahr
years: Jahre
inch: Zoll
inches: Zoll
ft: ft
yd: yd
mile: Meile
miles: Meilen
mm: mm
cm: cm
m: m
km: km
oz: oz
lb: lb
ton: US-Tonne
tons: US-Tonnen
g: g
kg: kg
tonne: Tonne
tonnes: Tonnen
litre: Liter
litres: Liter
cubic ft: ft³
cubic m: m³
mph: mph
km/h: km/h
million: Mio.
billion: Mrd.
trillion: Bio.
quadrillion: Brd.
quintillion: Trill.
