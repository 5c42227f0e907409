rules:
  own_dice: example_pool
  own_target: normal
  own_chance(result): chance(grade(own_dice, own_target) == result)

tables:
  grades_by_rules:
    rows:
      heading: Grade
      for: {result: ["Failure", "Marginal", "Full", "Critical"]}
    columns:
      - {label: Standard, cell: own_chance(result)}
      - {label: Pass/fail, cell: own_chance(result) with pass_fail}
      - {label: Big dice, cell: own_chance(result) with big_dice}
    zero: ""

calculators:
  side_by_side:
    title: The variants side by side
    inputs:
      own_dice: {title: Dice, choices: 0..20, default: example_pool}
      own_target: {title: Difficulty, Easy: easy, Normal: normal, Hard: hard, default: Normal}
    results:
      Chances: grades_by_rules
