format: 1
title: Decks, symbols and loops
rules:
  sides: 6
  bag: {fire: 3, ice: 8}
  faces: [{}, {hit: 1}, {hit: 1, surge: 1}]
  clock(ticks): if ticks <= 0 then 0 else 1 + clock(ticks - (d sides >= 4))
  hit: chance(let roll = d sides given roll > 0 in roll > 2)
tables:
  figures:
    rows: {for: {dice: 2..3}}
    columns:
      - {label: Fire, cell: 'chance(count(draw(dice, deck(bag)), "fire") > 0)'}
      - {label: Hits, cell: 'mean(pool(dice, faces).hit)'}
      - {label: Pair, cell: 'chance(sets(dice d sides)[1].size >= 2)'}
      - {label: Run, cell: 'chance(runs(dice d sides)[1].size >= 2)'}
      - {label: Left, cell: 'mean(count(without(dice d sides, d sides)))'}
      - {label: Turns, cell: mean(clock(dice))}
