rules:
  fifty_up: chance(highest(reroll(10d10!!depth9, 1), 5) >= 50)
