# A player who searches for 2d6 wants a rule, so the manual gives way to the books.
search:
  boost: 0.2
# Pages draw the results of their examples, which are in examples/.
dicebook: true
# Dice in the manual's sentences and tables are spellings to read, not rolls to make.
roll_dice: false
roll_tables: false
