fighters:
  squire: {hp: 12, damage: d8}
  boar: {hp: 14, damage: d6}
fights:
  hunt:
    order: rounds
    sides: {boar: [boar], squire: [squire]}
