# Dicebook's words in Polish. They are model-translated, and no native speaker has checked them.
# Each line is English, then its translation. A book changes any of them under words: in its rule file.

# Buttons, and what a roll says
Roll: Rzuć
Reroll: Przerzuć
Modifier: Modyfikator
Copy result: Kopiuj wynik
Copy link: Kopiuj link
Copy Markdown: Kopiuj Markdown
Copy CSV: Kopiuj CSV
Copied: Skopiowano
Shade: Cieniuj
Table tools: Narzędzia tabeli
No such row: Brak takiego wiersza
exact odds: dokładne szanse
highest: najwyższa
lowest: najniższa
middle: środkowa
showing: z wynikiem
of a kind: jednakowe
Winner: Zwycięzca
Example: Przykład
roll on: rzuć w tabeli
pick from: wybierz z
"yes": tak
"no": nie
This is too many dice.: Za dużo kości.
This number is too large.: Ta liczba jest za duża.

# Lists of entries
Search: Szukaj
Filters: Filtry
Any: Dowolne
from: od
to: do
of: z
Clear: Wyczyść
Show more: Pokaż więcej
Nothing matches: Brak wyników
Linked from: Linkujące strony
Name: Nazwa

# Tables of odds, and charts
Roll (heading): Rzut
Result: Wynik
Outcome: Wynik
Chance: Szansa
Chance at: Szansa przy
At least: Co najmniej
At most: Co najwyżej
Any other: Pozostałe
Fraction: Ułamek
or less: lub mniej
or more: lub więcej
Mean: Średnia
mean: średnia
spread (SD): odchylenie standardowe
least: minimum
most: maksimum
Output: Wyjście
Spread (SD): Odchylenie standardowe
Least: Minimum
Most: Maksimum
It has no outcomes.: Brak wyników.
blank: pusta
unbounded: bez ograniczeń
Chance of each outcome: Szansa na każdy wynik
Chance of at least each outcome: Szansa na co najmniej dany wynik
The figures: Liczby
Some rows hold several outcomes; CSV and JSON list them all.: Niektóre wiersze łączą kilka wyników; CSV i JSON podają wszystkie.
The roll can explode without end; the chance left out is: Rzut może eksplodować bez końca; pominięta szansa wynosi
"Simulated, with 95% intervals. Rolls:": "Symulacja, z przedziałami 95%. Liczba rzutów:"
"Simulated, with 95% intervals. Fights played:": "Symulacja, z przedziałami 95%. Rozegrane walki:"
Solved without sampling, to within: Obliczono bez próbkowania, z dokładnością do
"Seed:": "Ziarno:"
for: dla
The closest to AIM is BEST.: Najbliżej AIM jest BEST.
No value of NAME from FIRST to LAST was found to give AIM; the nearest are shown.: Nie znaleziono wartości NAME od FIRST do LAST, która daje AIM; pokazano najbliższe.

# Calculators, scales, cards, maps and terms
Rules: Zasady
Standard: Standardowe
some of the choices: wybrane opcje
The answers could not be loaded.: Nie udało się wczytać odpowiedzi.
Points: Punkty
Amount: Ilość
Unit: Jednostka
every step: wszystkie stopnie
That is off the scale.: To jest poza skalą.
Type a whole number.: Wpisz liczbę całkowitą.
Type an amount above 0.: Wpisz ilość większą od 0.
Type a number, or a number and a unit from the list.: Wpisz liczbę albo liczbę i jednostkę z listy.
pick: wybierz
Item: Pozycja
Cost: Koszt
Total: Suma
Budget: Budżet
Left: Pozostało
Over by: Przekroczono o
Field: Pole
Value: Wartość
Line: Wiersz
Places: Miejsca
Link: Połączenie
physical: fizyczne
Term: Pojęcie
Meaning: Znaczenie

# Fights
Hit points: Punkty życia
Seconds per action: Sekundy na akcję
Attack roll: Rzut na atak
Defence: Obrona
Damage: Obrażenia
Critical chance: Szansa na trafienie krytyczne
Critical multiplier: Mnożnik trafienia krytycznego
Dodge: Unik
Armour: Pancerz
Armor: Pancerz
Mitigation: Redukcja obrażeń
Abilities, in order: Zdolności, po kolei
Attack: Atak
Wait: Czekanie
A sample fight: Przykładowa walka
Round: Runda
Second: Sekunda
Fighter: Walczący
Action: Akcja
Effect: Efekt
misses: chybia
stuns: ogłusza
stunned: ogłuszony
simulated: symulacja
solved: obliczenie
The estimate: Oszacowanie
Step: Krok
Damage per turn: Obrażenia na turę
Damage per second: Obrażenia na sekundę
Average damage per second: Średnie obrażenia na sekundę
Effective damage per second: Efektywne obrażenia na sekundę
Effective damage per turn: Efektywne obrażenia na turę
Hit points to get through: Punkty życia do odebrania
Own turns to win: Własne tury do zwycięstwa
Seconds to win: Sekundy do zwycięstwa
Largest hit: Najsilniejszy cios
Volatility: Zmienność
Estimated chance to win: Szacowana szansa na zwycięstwo

# The PDF
Download the PDF: Pobierz PDF
Contents: Spis treści
Introduction: Wstęp
Tables: Tabele
Index: Indeks
p.: s.

# Errata
Added: Dodano
Changed: Zmieniono
Moved: Przeniesiono
Removed: Usunięto
Reworded: Przeredagowano
Was: Było
Now: Jest
Figure: Wielkość
Old: Stare
New: Nowe
Shift: Zmiana
points: pkt proc.
Range: Zakres
Heading: Nagłówek
Subtitle: Podtytuł
Columns: Kolumny
Arguments: Argumenty
Variant: Wariant
The book: Podręcznik
Outside the books: Poza podręcznikami
Other changes: Inne zmiany
No rule changed.: Żadna zasada się nie zmieniła.
These have changes that are not quoted, such as to links, pictures, addresses or layout.: Tu zaszły zmiany, których nie zacytowano, na przykład w linkach, obrazach, adresach lub układzie.
Some figures could not be compared, as one version of the rules has a mistake.: Niektórych liczb nie dało się porównać, ponieważ jedna z wersji zasad zawiera błąd.

# Units and large numbers. Each has at most a singular and one plural
second: s
seconds: s
minute: min
minutes: min
hour: godz.
hours: godz.
day: dzień
days: dni
week: tydz.
weeks: tyg.
year: rok
years: l.
inch: cal
inches: cali
ft: ft
yd: yd
mile: mila
miles: mil
mm: mm
cm: cm
m: m
km: km
oz: oz
lb: lb
ton: tona amer.
tons: ton amer.
g: g
kg: kg
tonne: t
tonnes: t
litre: litr
litres: litrów
cubic ft: ft³
cubic m: m³
mph: mph
km/h: km/h
million: mln
billion: mld
trillion: bln
quadrillion: × 10¹⁵
quintillion: × 10¹⁸
