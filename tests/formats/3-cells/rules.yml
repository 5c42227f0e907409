title: Cells with markup
rules: {sides: 6}
tables:
  odds:
    rows: {for: {need: 3..4}}
    columns:
      - {label: Chance, cell: chance(d sides >= need)}
      - {label: Note, text: "**{need}+** on a `d{sides}`, or [less](luck.md)"}
random_tables:
  road:
    roll: d6
    rows:
      1: "**Mud**"
      2: "[Toll](tolls.md)"
      3: "_Two_ riders and 2*d6*3 sheep"
      4: "`a|b` <b>and</b> a \\* star"
      5-6: "A [ford](rivers.md#fords), **{sides}** feet deep"
cards:
  mule:
    title: Mule
    stats: {Speed: "*slow*", Load: "[{sides} sacks](gear.md)", Kick: 2*d4*2}
