format: 1
title: A scale with a floor
rules:
  sides: 6
  hit: chance(d sides > 2)
scales:
  weight: {base: 8 lb, factor: 2, points: -3..0, zero_at: -3}
