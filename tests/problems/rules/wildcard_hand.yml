rules:
  cards: |
    deck({A: 3, B: 8, C: 2, D: 3, E: 3, F: 113, wild: 7})
  missing(hand): count(without(["C", "D", "D", "E", "E", "E"], hand))
  complete: |
    chance(let hand = draw(35, cards) in
      count(hand, "A") >= 1 and count(hand, "B") >= 2 and missing(hand) <= count(hand, "wild") + 1)
