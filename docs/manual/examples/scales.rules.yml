scales:
  might: {base: 50 lb, factor: 2, points: 0..5}
