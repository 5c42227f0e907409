rules:
  fifteen_up: chance(3d6 >= 15)
