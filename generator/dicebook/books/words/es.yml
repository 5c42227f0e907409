# Dicebook's words in Spanish. They are model-translated, and no native speaker has checked them.
# Each line is English, then its translation. A book changes any of them under words: in its rule file.

# Buttons, and what a roll says
Roll: Tirar
Reroll: Volver a tirar
Modifier: Modificador
Copy result: Copiar resultado
Copy link: Copiar enlace
Copy Markdown: Copiar Markdown
Copy CSV: Copiar CSV
Copied: Copiado
Shade: Sombrear
Table tools: Herramientas de tabla
No such row: No hay tal fila
exact odds: probabilidad exacta
highest: el más alto
lowest: el más bajo
middle: el del medio
showing: con
of a kind: iguales
Winner: Ganador
Example: Ejemplo
roll on: tira en
pick from: elige de
"yes": sí
"no": "no"
This is too many dice.: Son demasiados dados.
This number is too large.: Este número es demasiado grande.

# Lists of entries
Search: Buscar
Filters: Filtros
Any: Cualquiera
from: de
to: a
of: de
Clear: Borrar
Show more: Mostrar más
Nothing matches: Sin resultados
Linked from: Enlazado desde
Name: Nombre

# Tables of odds, and charts
Roll (heading): Tirada
Result: Resultado
Outcome: Resultado
Chance: Probabilidad
Chance at: Probabilidad con
At least: Al menos
At most: Como máximo
Any other: Cualquier otro
Fraction: Fracción
or less: o menos
or more: o más
Mean: Media
mean: media
spread (SD): desviación típica
least: mínimo
most: máximo
Output: Salida
Spread (SD): Desviación típica
Least: Mínimo
Most: Máximo
It has no outcomes.: No tiene resultados.
blank: en blanco
unbounded: sin límite
Chance of each outcome: Probabilidad de cada resultado
Chance of at least each outcome: Probabilidad de obtener al menos cada resultado
The figures: Las cifras
Some rows hold several outcomes; CSV and JSON list them all.: Algunas filas agrupan varios resultados; CSV y JSON los recogen todos.
The roll can explode without end; the chance left out is: La tirada puede explotar sin fin; la probabilidad omitida es
"Simulated, with 95% intervals. Rolls:": "Simulado, con intervalos del 95 %. Tiradas:"
"Simulated, with 95% intervals. Fights played:": "Simulado, con intervalos del 95 %. Combates jugados:"
Solved without sampling, to within: Calculado sin muestreo, con un error máximo de
"Seed:": "Semilla:"
for: para
The closest to AIM is BEST.: Lo más cercano a AIM es BEST.
No value of NAME from FIRST to LAST was found to give AIM; the nearest are shown.: No se halló ningún valor de NAME entre FIRST y LAST que dé AIM; se muestran los más cercanos.

# Calculators, scales, cards, maps and terms
Rules: Reglas
Standard: Estándar
some of the choices: algunas de las opciones
The answers could not be loaded.: No se pudieron cargar las respuestas.
Points: Puntos
Amount: Cantidad
Unit: Unidad
every step: todos los pasos
That is off the scale.: Eso queda fuera de la escala.
Type a whole number.: Escribe un número entero.
Type an amount above 0.: Escribe una cantidad mayor que 0.
Type a number, or a number and a unit from the list.: Escribe un número, o un número y una unidad de la lista.
pick: elige
Item: Elemento
Cost: Coste
Total: Total
Budget: Presupuesto
Left: Restante
Over by: Exceso
Field: Campo
Value: Valor
Line: Línea
Places: Lugares
Link: Conexión
physical: física
Term: Término
Meaning: Significado

# Fights
Hit points: Puntos de golpe
Seconds per action: Segundos por acción
Attack roll: Tirada de ataque
Defence: Defensa
Damage: Daño
Critical chance: Probabilidad de crítico
Critical multiplier: Multiplicador de crítico
Dodge: Esquiva
Armour: Armadura
Armor: Armadura
Mitigation: Reducción de daño
Abilities, in order: Habilidades, en orden
Attack: Ataque
Wait: Espera
A sample fight: Un combate de ejemplo
Round: Asalto
Second: Segundo
Fighter: Combatiente
Action: Acción
Effect: Efecto
misses: falla
stuns: aturde
stunned: aturdido
simulated: simulado
solved: calculado
The estimate: La estimación
Step: Paso
Damage per turn: Daño por turno
Damage per second: Daño por segundo
Average damage per second: Daño medio por segundo
Effective damage per second: Daño efectivo por segundo
Effective damage per turn: Daño efectivo por turno
Hit points to get through: Puntos de golpe que superar
Own turns to win: Turnos propios para ganar
Seconds to win: Segundos para ganar
Largest hit: Mayor golpe
Volatility: Volatilidad
Estimated chance to win: Probabilidad estimada de ganar

# The PDF
Download the PDF: Descargar el PDF
Contents: Contenido
Introduction: Introducción
Tables: Tablas
Index: Índice alfabético
p.: pág.

# Errata
Added: Añadido
Changed: Cambiado
Moved: Movido
Removed: Eliminado
Reworded: Reformulado
Was: Antes
Now: Ahora
Figure: Cifra
Old: Anterior
New: Nuevo
Shift: Cambio
points: puntos
Range: Intervalo
Heading: Título
Subtitle: Subtítulo
Columns: Columnas
Arguments: Argumentos
Variant: Variante
The book: El libro
Outside the books: Fuera de los libros
Other changes: Otros cambios
No rule changed.: No ha cambiado ninguna regla.
These have changes that are not quoted, such as to links, pictures, addresses or layout.: Estos tienen cambios que no se citan, como en enlaces, imágenes, direcciones o maquetación.
Some figures could not be compared, as one version of the rules has a mistake.: No se pudieron comparar algunas cifras, porque una versión de las reglas tiene un error.

# Units and large numbers. Each has at most a singular and one plural
second: segundo
seconds: segundos
minute: minuto
minutes: minutos
hour: hora
hours: horas
day: día
days: días
week: semana
weeks: semanas
year: año
years: años
inch: pulgada
inches: pulgadas
ft: ft
yd: yd
mile: milla
miles: millas
mm: mm
cm: cm
m: m
km: km
oz: oz
lb: lb
ton: tonelada corta
tons: toneladas cortas
g: g
kg: kg
tonne: tonelada
tonnes: toneladas
litre: litro
litres: litros
cubic ft: ft³
cubic m: m³
mph: mph
km/h: km/h
million: millones de
billion: mil millones de
trillion: billones de
quadrillion: mil billones de
quintillion: trillones de
