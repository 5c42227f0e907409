rules:
  # The points go to the 4s first, at one each. What is left buys a 3 for two, or else a 2 for three.
  successes: |
    let roll = 10d6, fours = min(count(roll, 4), 3) in
    count(roll, 5..) + fours
      + (fours <= 1 and count(roll, 3) > 0 or fours == 0 and count(roll, 2) > 0)
  four_up: chance(successes >= 4)
