rules:
  # A failure is 0, and a critical is 21.
  test(skill): let roll = d20 in if roll == skill then 21 else if roll < skill then roll else 0
  survivors(mine, theirs): count(mine, highest(theirs) + 1..)
  mean_survivors: mean(survivors(pool(3, test(12)), pool(2, test(10))))
  b_survives: chance(survivors(pool(2, test(10)), pool(3, test(12))) > 0)
