calculators:
  your_pool:
    title: Your roll
    inputs:
      dice: {title: Dice, choices: 0..20, default: example_pool}
      target: {title: Difficulty, Easy: easy, Normal: normal, Hard: hard, default: Normal}
      game: {title: Rules, variants: {pass_fail: Pass/fail, big_dice: Big dice}}
    results:
      Grade: grade(dice, target)

  enough_successes:
    title: Will I get enough successes?
    inputs:
      dice: {title: Dice, choices: 0..20, default: example_pool}
      need: {title: Successes needed, choices: 1..8}
      target: {title: Difficulty, Easy: easy, Normal: normal, Hard: hard, default: Normal}
    results:
      Chance: chance(successes(dice, target) >= need)
      Successes: successes(dice, target)
