rules:
  cards: |
    deck({F: 113, A: 3, B: 8, C: 2, D: 3, E: 3, wild: 7})
  complete: |
    chance(let hand = draw(35, cards) in
      count(without(["A", "B", "B"], hand)) == 0
      and count(without(["C", "D", "D", "E", "E", "E"], hand)) <= count(hand, "wild") + 1)
