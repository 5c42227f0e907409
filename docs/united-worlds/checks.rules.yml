checks:
  the example hero is within budget: courier.left >= 0
  more APs never cost less:
    for: {aps: 2..27, factor: 1..10}
    that: price(aps, factor) >= price(aps - 1, factor)
