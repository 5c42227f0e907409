rules:
  check_die: d20
  save_roll: d20
variants:
  bell_curve: {check_die: 3d6}
  with_luck: {save_roll: highest(2d20)}
tables:
  saves:
    rows: {for: {target: [5, 10, 15]}}
    columns:
      - {label: Saved, cell: chance(save_roll >= target)}
calculators:
  new_hero:
    inputs: {might: 1..8, grace: 1..8, grit: 1..8, wits: 1..8, lore: 1..8, charm: 1..8}
    values:
      stats: [might, grace, grit, wits, lore, charm]
      spent: sum(stats)
    results:
      Points left: 20 - spent
      Hit points: 10 + might + grit
      Dodge: chance(d10 <= grace)
    checks:
      budget: {that: spent <= 20, says: "That is {spent - 20} too many."}
      talent: {that: "count(stats, 6..) <= 1", says: Only one stat may be 6 or more.}
  hit_finder:
    inputs: {dice: 1..20, need: 1..8}
    results:
      Chance: chance(count(dice d 6, 5..) >= need)
  skill_check:
    title: Your check
    inputs:
      bonus: {title: Skill, choices: -2..10, default: 3}
      target: {title: Task, Easy: 10, Hard: 15, Very hard: 20}
      game: {title: Rules, variants: [bell_curve]}
    results:
      Success: chance(check_die + bonus >= target)
  sword_blow:
    inputs: {bonus: -1..3, blade: [d6, d8, d10]}
    values: {harm: "max(blade + bonus, 1)"}
    results:
      Attack:
        roll: 2d6 + bonus
        bands: {10+: Hit, 7-9: Trade blows, 6-: Miss}
      Mean harm: {value: mean(harm), decimals: 1}
      Harm: chart(harm)
