# Dicebook's words in French. They are model-translated, and no native speaker has checked them.
# Each line is English, then its translation. A book changes any of them under words: in its rule file.

# Buttons, and what a roll says
Roll: Lancer
Reroll: Relancer
Modifier: Modificateur
Copy result: Copier le résultat
Copy link: Copier le lien
Copy Markdown: Copier en Markdown
Copy CSV: Copier en CSV
Copied: Copié
Shade: Colorer
Table tools: Outils du tableau
No such row: Aucune ligne ne correspond
exact odds: probabilités exactes
highest: le plus haut
lowest: le plus bas
middle: le médian
showing: montrant
of a kind: identiques
Winner: Vainqueur
Example: Exemple
roll on: lancez sur
pick from: choisissez dans
"yes": oui
"no": "non"
This is too many dice.: Il y a trop de dés.
This number is too large.: Ce nombre est trop grand.

# Lists of entries
Search: Rechercher
Filters: Filtres
Any: Tous
from: de
to: à
of: sur
Clear: Effacer
Show more: Afficher plus
Nothing matches: Aucun résultat
Linked from: Pages liées
Name: Nom

# Tables of odds, and charts
Roll (heading): Jet
Result: Résultat
Outcome: Résultat
Chance: Probabilité
Chance at: Probabilité à
At least: Au moins
At most: Au plus
Any other: Tout autre
Fraction: Fraction
or less: ou moins
or more: ou plus
Mean: Moyenne
mean: moyenne
spread (SD): écart type
least: minimum
most: maximum
Output: Sortie
Spread (SD): Écart type
Least: Minimum
Most: Maximum
It has no outcomes.: Il n’y a aucun résultat.
blank: vierge
unbounded: illimité
Chance of each outcome: Probabilité de chaque résultat
Chance of at least each outcome: Probabilité d’obtenir au moins chaque résultat
The figures: Les chiffres
Some rows hold several outcomes; CSV and JSON list them all.: Certaines lignes regroupent plusieurs résultats ; le CSV et le JSON les donnent tous.
The roll can explode without end; the chance left out is: Le jet peut exploser sans fin ; la probabilité omise est de
"Simulated, with 95% intervals. Rolls:": "Simulé, avec des intervalles à 95 %. Jets :"
"Simulated, with 95% intervals. Fights played:": "Simulé, avec des intervalles à 95 %. Combats joués :"
Solved without sampling, to within: Calculé sans échantillonnage, avec une erreur d’au plus
"Seed:": "Graine :"
for: pour
The closest to AIM is BEST.: Le plus proche de AIM est BEST.
No value of NAME from FIRST to LAST was found to give AIM; the nearest are shown.: Aucune valeur de NAME de FIRST à LAST ne donne AIM ; voici les plus proches.

# Calculators, scales, cards, maps and terms
Rules: Règles
Standard: Standard
some of the choices: une partie des choix
The answers could not be loaded.: Impossible de charger les réponses.
Points: Points
Amount: Quantité
Unit: Unité
every step: tous les paliers
That is off the scale.: C’est hors de l’échelle.
Type a whole number.: Saisissez un nombre entier.
Type an amount above 0.: Saisissez une quantité supérieure à 0.
Type a number, or a number and a unit from the list.: Saisissez un nombre, ou un nombre et une unité de la liste.
pick: choisissez
Item: Élément
Cost: Coût
Total: Total
Budget: Budget
Left: Reste
Over by: Dépassement
Field: Champ
Value: Valeur
Line: Ligne
Places: Lieux
Link: Lien
physical: physique
Term: Terme
Meaning: Sens

# Fights
Hit points: Points de vie
Seconds per action: Secondes par action
Attack roll: Jet d’attaque
Defence: Défense
Damage: Dégâts
Critical chance: Chance de critique
Critical multiplier: Multiplicateur de critique
Dodge: Esquive
Armour: Armure
Armor: Armure
Mitigation: Réduction des dégâts
Abilities, in order: Capacités, dans l’ordre
Attack: Attaque
Wait: Attente
A sample fight: Un exemple de combat
Round: Round
Second: Seconde
Fighter: Combattant
Action: Action
Effect: Effet
misses: rate
stuns: étourdit
stunned: étourdi
simulated: simulé
solved: calculé
The estimate: L’estimation
Step: Étape
Damage per turn: Dégâts par tour
Damage per second: Dégâts par seconde
Average damage per second: Dégâts moyens par seconde
Effective damage per second: Dégâts effectifs par seconde
Effective damage per turn: Dégâts effectifs par tour
Hit points to get through: Points de vie à ôter
Own turns to win: Tours à jouer pour gagner
Seconds to win: Secondes pour gagner
Largest hit: Coup le plus fort
Volatility: Volatilité
Estimated chance to win: Probabilité estimée de victoire

# The PDF
Download the PDF: Télécharger le PDF
Contents: Sommaire
Introduction: Introduction
Tables: Tableaux
Index: Index
p.: p.

# Errata
Added: Ajouté
Changed: Modifié
Moved: Déplacé
Removed: Supprimé
Reworded: Reformulé
Was: Avant
Now: Maintenant
Figure: Chiffre
Old: Ancien
New: Nouveau
Shift: Écart
points: points
Range: Plage
Heading: Titre
Subtitle: Sous-titre
Columns: Colonnes
Arguments: Arguments
Variant: Variante
The book: Le livre
Outside the books: Hors des livres
Other changes: Autres modifications
No rule changed.: Aucune règle n’a changé.
These have changes that are not quoted, such as to links, pictures, addresses or layout.: Ces éléments ont des modifications non citées, par exemple de liens, d’images, d’adresses ou de mise en page.
Some figures could not be compared, as one version of the rules has a mistake.: Certains chiffres n’ont pas pu être comparés, car une version des règles contient une erreur.

# Units and large numbers. Each has at most a singular and one plural
second: seconde
seconds: secondes
minute: minute
minutes: minutes
hour: heure
hours: heures
day: jour
days: jours
week: semaine
weeks: semaines
year: an
years: ans
inch: pouce
inches: pouces
ft: ft
yd: yd
mile: mile
miles: miles
mm: mm
cm: cm
m: m
km: km
oz: oz
lb: lb
ton: tonne courte
tons: tonnes courtes
g: g
kg: kg
tonne: tonne
tonnes: tonnes
litre: litre
litres: litres
cubic ft: ft³
cubic m: m³
mph: mph
km/h: km/h
million: millions de
billion: milliards de
trillion: × 10¹²
quadrillion: × 10¹⁵
quintillion: × 10¹⁸
