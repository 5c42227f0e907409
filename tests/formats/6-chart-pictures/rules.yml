format: 1

rules:
  sides: 6
