# A player who searches for 2d6 wants a rule, so the manual gives way to the books.
search:
  boost: 0.1
