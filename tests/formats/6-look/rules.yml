format: 1
title: Tidewater
accent: "#1f6f5c"
cover:
  subtitle: Salvage and storms
  byline: A game for three
  emblem: d8
  picture: wave.svg

rules:
  sides: 6

tables:
  odds:
    rows: {for: {dice: 1..2}}
    columns:
      - {label: Hit, cell: chance(highest(dice d sides) >= 3)}
      - {label: Mean, cell: mean(dice d sides), shade: true}
