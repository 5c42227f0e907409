rules:
  sides: 6
random_tables:
  beast: {roll: d sides, rows: {"1,2": "**Wolf**", 3+: Boar}}
  night: {roll: d6, rows: {1-3: Quiet, 4: "{2d6} goblins", 5-6: "{beast}"}}
  mood: {roll: d4, modifier: 0..1, rows: {1-4: Sour, 5: Glad}}
  name: {rows: [Ann, Bo], chances: false}
  boots: {from: kit.md#Kit, column: Boots}
  pack: {for: {n: 1..2}, result: "{n} rats", weight: n}
cards:
  hero:
    generator: true
    values: {might: 3d6}
    stats: {Name: "{name}", Might: "{might}", Home: "{pick('Fen, Hill')}"}
