format: 1
rules:
  sides: 6
  usual: 2
variants:
  big_dice: {sides: 10}
scales:
  reach: {heading: Ranks, base: 5 ft, factor: 2, points: 0..2}
calculators:
  pool:
    inputs: {dice: 0..3, need: 1..2}
    results:
      Chance: chance(count(dice d sides, 5..) >= need)
  attack:
    title: An attack
    description: Pick a *weapon*.
    inputs:
      bonus: {title: Skill, choices: 1..2, label: "+{bonus}", default: usual}
      target: {title: Foe, Slow: 3, Very quick: 6, default: Very quick}
      game: {variants: {big_dice: Tens}}
    values: {total: d sides + bonus}
    roll: total
    results:
      Blow: {roll: total, bands: {"{target - 1}-": Miss, "{target}+": Hit}}
      Mean: {value: mean(total), decimals: 2}
      Spread: chart(total)
    decimals: 1
  sizes:
    inputs: {sides: [4, 6], game: {variants: [big_dice]}, extra: [d4, d6]}
    results: {Total: d sides + extra}
