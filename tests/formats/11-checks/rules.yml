format: 1
title: Checks, a builder and rolled armour
rules:
  sides: 6
  hit: chance(d sides > 2)
collections:
  foes: {entries: [{name: Newt, level: 1, hp: 5}, {name: Lich, level: 9, hp: 20}]}
fighters:
  knight: {hp: 6, attack: d20, defence: d20, armour: d4, damage: d sides}
fights:
  joust: {order: rounds, sides: {red: [knight], blue: [knight]}}
checks:
  a fair joust: chance(joust == "red") < 60%
  health:
    for: {f: foes}
    values: {due: 5 * f.level}
    that: f.hp == due
    says: "{f.name} should have {due}"
    except: [Lich]
calculators:
  hero:
    inputs: {a: 1..9, b: 1..9, c: 1..9, e: 1..9, f: 1..9, g: 1..9}
    values: {spent: a + b + c + e + f + g}
    results: {Points left: 4 * sides - spent}
    checks:
      budget: {that: spent <= 4 * sides, says: Too dear}
    in_full: true
