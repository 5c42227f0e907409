calculators:
  your_action:
    title: Your action
    inputs:
      acting: {title: Acting Value, choices: 1..table_end, default: 7}
      opposing: {title: Opposing Value, choices: 0..table_end, default: 7}
    values:
      needed: success_number(column(opposing) - column(acting))
    results:
      Roll at least: needed
      Chance: chance(reaches(needed))

  your_throw:
    title: Lift and throw
    inputs:
      strength: {title: Strength, choices: 1..table_end, default: 10}
      load: {title: Weight, choices: 0..20, default: 4, label: "{load} ({weight(load)})"}
    results:
      You throw it: if load > strength then "Too heavy" else throw_distance(strength, load)
