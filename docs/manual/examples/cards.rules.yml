cards:
  pick_lock:
    text: When you work at a lock, **roll +DEX**.
    for: {dex: 0..2}
    roll: 2d6 + dex
    bands:
      10+: It opens.
      7-9: It opens, but it takes time.
      6-: Someone comes.
  knight:
    values: {damage: d8 + 3, armour: 16}
    stats:
      Damage: "{damage} (mean {mean(damage)})"
      Armour: "{armour}, or {armour - 2} with no shield"
    lists:
      - {title: Vow, pick: 1, options: [Mercy, Poverty, Silence]}
    budget: 100
    items:
      - {label: Sword, cost: 15}
      - {label: Mail, cost: 5 * armour}
