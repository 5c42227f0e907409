rules:
  ten_high: chance(count(17d20, 15..) >= 10)
  few_low_given_ten_high: chance(let roll = 17d20 given count(roll, 15..) >= 10 in count(roll, ..9) <= 4)
