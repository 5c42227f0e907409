checks:
  another die always helps:
    for: {dice: 1..largest_pool, target: [easy, normal, hard]}
    that: chance(successes(dice, target) >= 1) > chance(successes(dice - 1, target) >= 1)
