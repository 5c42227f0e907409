rules:
  unmatched(roll): |
    [set.face for set in sets(roll) if set.size == 1]
  result: let roll = 9d6 in largest_set(reroll(roll, unmatched(roll)))
  four_up: chance(result >= 4)
