tables:
  growth:
    rows: {for: {level: 1..10}}
    columns:
      - {label: XP, cell: 100 * 2 ^ level}
