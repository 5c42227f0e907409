# Dicebook's words in Portuguese. They are model-translated, and no native speaker has checked them.
# Each line is English, then its translation. A book changes any of them under words: in its rule file.

# Buttons, and what a roll says
Roll: Rolar
Reroll: Rolar de novo
Modifier: Modificador
Copy result: Copiar resultado
Copy link: Copiar link
Copy Markdown: Copiar Markdown
Copy CSV: Copiar CSV
Copied: Copiado
Shade: Sombrear
Table tools: Ferramentas da tabela
No such row: Nenhuma linha corresponde
exact odds: probabilidade exata
highest: o mais alto
lowest: o mais baixo
middle: o do meio
showing: com
of a kind: iguais
Winner: Vencedor
Example: Exemplo
roll on: role em
pick from: escolha de
"yes": sim
"no": não
This is too many dice.: São dados demais.
This number is too large.: Este número é grande demais.

# Lists of entries
Search: Buscar
Filters: Filtros
Any: Qualquer
from: de
to: a
of: de
Clear: Limpar
Show more: Mostrar mais
Nothing matches: Nenhum resultado
Linked from: Páginas que ligam para cá
Name: Nome

# Tables of odds, and charts
Roll (heading): Rolagem
Result: Resultado
Outcome: Resultado
Chance: Chance
Chance at: Chance com
At least: Pelo menos
At most: No máximo
Any other: Qualquer outro
Fraction: Fração
or less: ou menos
or more: ou mais
Mean: Média
mean: média
spread (SD): desvio padrão
least: mínimo
most: máximo
Output: Saída
Spread (SD): Desvio padrão
Least: Mínimo
Most: Máximo
It has no outcomes.: Não há resultados.
blank: em branco
unbounded: ilimitado
Chance of each outcome: Chance de cada resultado
Chance of at least each outcome: Chance de obter pelo menos cada resultado
The figures: Os números
Some rows hold several outcomes; CSV and JSON list them all.: Algumas linhas agrupam vários resultados; CSV e JSON listam todos.
The roll can explode without end; the chance left out is: A rolagem pode explodir sem fim; a chance omitida é
"Simulated, with 95% intervals. Rolls:": "Simulado, com intervalos de 95%. Rolagens:"
"Simulated, with 95% intervals. Fights played:": "Simulado, com intervalos de 95%. Combates jogados:"
Solved without sampling, to within: Calculado sem amostragem, com erro máximo de
"Seed:": "Semente:"
for: para
The closest to AIM is BEST.: O mais próximo de AIM é BEST.
No value of NAME from FIRST to LAST was found to give AIM; the nearest are shown.: Nenhum valor de NAME de FIRST a LAST resultou em AIM; os mais próximos são mostrados.

# Calculators, scales, cards, maps and terms
Rules: Regras
Standard: Padrão
some of the choices: algumas das opções
The answers could not be loaded.: Não foi possível carregar as respostas.
Points: Pontos
Amount: Quantidade
Unit: Unidade
every step: todos os passos
That is off the scale.: Isso está fora da escala.
Type a whole number.: Digite um número inteiro.
Type an amount above 0.: Digite uma quantidade maior que 0.
Type a number, or a number and a unit from the list.: Digite um número, ou um número e uma unidade da lista.
pick: escolha
Item: Item
Cost: Custo
Total: Total
Budget: Orçamento
Left: Restante
Over by: Excesso
Field: Campo
Value: Valor
Line: Linha
Places: Lugares
Link: Ligação
physical: física
Term: Termo
Meaning: Significado

# Fights
Hit points: Pontos de vida
Seconds per action: Segundos por ação
Attack roll: Jogada de ataque
Defence: Defesa
Damage: Dano
Critical chance: Chance de crítico
Critical multiplier: Multiplicador de crítico
Dodge: Esquiva
Armour: Armadura
Armor: Armadura
Mitigation: Redução de dano
Abilities, in order: Habilidades, em ordem
Attack: Ataque
Wait: Espera
A sample fight: Um combate de exemplo
Round: Rodada
Second: Segundo
Fighter: Combatente
Action: Ação
Effect: Efeito
misses: erra
stuns: atordoa
stunned: atordoado
simulated: simulado
solved: calculado
The estimate: A estimativa
Step: Passo
Damage per turn: Dano por turno
Damage per second: Dano por segundo
Average damage per second: Dano médio por segundo
Effective damage per second: Dano efetivo por segundo
Effective damage per turn: Dano efetivo por turno
Hit points to get through: Pontos de vida a superar
Own turns to win: Turnos próprios para vencer
Seconds to win: Segundos para vencer
Largest hit: Maior golpe
Volatility: Volatilidade
Estimated chance to win: Chance estimada de vencer

# The PDF
Download the PDF: Baixar o PDF
Contents: Sumário
Introduction: Introdução
Tables: Tabelas
Index: Índice remissivo
p.: p.

# Errata
Added: Adicionado
Changed: Alterado
Moved: Movido
Removed: Removido
Reworded: Reescrito
Was: Antes
Now: Agora
Figure: Número
Old: Antigo
New: Novo
Shift: Variação
points: pontos
Range: Intervalo
Heading: Título
Subtitle: Subtítulo
Columns: Colunas
Arguments: Argumentos
Variant: Variante
The book: O livro
Outside the books: Fora dos livros
Other changes: Outras alterações
No rule changed.: Nenhuma regra mudou.
These have changes that are not quoted, such as to links, pictures, addresses or layout.: Estes têm alterações não citadas, como em links, imagens, endereços ou diagramação.
Some figures could not be compared, as one version of the rules has a mistake.: Alguns números não puderam ser comparados, pois uma versão das regras tem um erro.

# Units and large numbers. Each has at most a singular and one plural
second: segundo
seconds: segundos
minute: minuto
minutes: minutos
hour: hora
hours: horas
day: dia
days: dias
week: semana
weeks: semanas
year: ano
years: anos
inch: polegada
inches: polegadas
ft: ft
yd: yd
mile: milha
miles: milhas
mm: mm
cm: cm
m: m
km: km
oz: oz
lb: lb
ton: tonelada curta
tons: toneladas curtas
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
million: milhões de
billion: × 10⁹
trillion: × 10¹²
quadrillion: × 10¹⁵
quintillion: × 10¹⁸
