collections:
  bestiary:
    from: bestiary.csv
    defaults: {armour: 0}
    columns: [Level, Hit Points, AC, Attack, Damage, Armour, Role, Tags]
    filters: [Level, Hit Points, Role, Tags]

fighters:
  creature(c):
    hp: c.hit_points
    defence: c.ac
    attack: d20 + c.attack
    damage: c.damage
    armour: c.armour

fights:
  warden_against(c):
    order: rounds
    sides:
      party: [warden]
      monsters: [creature(c)]

tables:
  warden_odds:
    title: The ford warden, alone against each
    rows:
      heading: Creature
      for: {c: bestiary}
    columns:
      - {label: Level, cell: c.level}
      - {label: She wins, cell: 'chance(warden_against(c) == "party")'}
      - {label: Mean rounds, cell: mean(warden_against(c).length), decimals: 1}
