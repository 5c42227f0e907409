rules:
  bag: "deck({fire: 3, ice: 8})"
  fires: count(draw(3, bag), "fire")
