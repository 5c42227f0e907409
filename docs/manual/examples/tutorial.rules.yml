rules:
  guard: 4
  stealth_die: 6
  sneak(skill): highest(skill d stealth_die) > guard

tables:
  sneak_odds:
    title: Slipping past a guard
    rows:
      for: {skill: 1..3}
    columns:
      - label: Unseen
        cell: chance(sneak(skill))
