rules:
  beaten: let action = d6 + 1 in count(2d10, ..action - 1)
  beats_both: chance(beaten == 2)
  beats_one: chance(beaten == 1)
