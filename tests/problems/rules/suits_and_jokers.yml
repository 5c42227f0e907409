rules:
  result: |
    let roll = 9d{1..4, "joker", "blank"} in largest_set(showing(roll, 1..4)) + count(roll, "joker")
  five_up: chance(result >= 5)
