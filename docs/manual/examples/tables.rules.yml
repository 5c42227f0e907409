tables:
  lock_odds:
    title: Chance to pick a lock
    rows: {for: {skill: 0..3}}
    columns:
      - {label: Simple, cell: chance(2d6 + skill >= 7)}
      - {label: Fine, cell: chance(2d6 + skill >= 10)}
