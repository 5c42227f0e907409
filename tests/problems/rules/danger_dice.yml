rules:
  result: let left = without(11d6, 11d6) in highest(left) + max(0, count(left, 6) - 1)
  mean_result: mean(result)
  six_up: chance(result >= 6)
