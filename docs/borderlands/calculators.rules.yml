calculators:
  tick_danger:
    title: How bad is the drain?
    inputs:
      level: {title: Tick's level, choices: 1..10, default: tick_level}
      rests: {title: Short rests, choices: 0..4}
      hp: {title: Victim's hit points, choices: 20..90, default: typical_hp}
    values:
      lost: sum([drain_at(level) for n in 0..rests])
    results:
      Mean loss: mean(lost)
      Half gone: chance(lost >= hp / 2)
      All gone: chance(lost >= hp)
