rules:
  fifty_up: chance(10d10!!depth9kh5 >= 50)
