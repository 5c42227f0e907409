random_tables:
  sky:
    title: The sky at dawn
    roll: 2d6
    rows:
      6-: Rain
      7-9: Cloud
      10+: Sun
