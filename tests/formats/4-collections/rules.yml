format: 1
rules:
  sides: 6
collections:
  beasts:
    title: Beasts
    description: What lives in the fen.
    from: beasts
    except: [index.md]
    pattern: "{hp} HP[, {armor} Armor][, {attack} ({damage})]"
    defaults: {armor: 0}
    fields: {speed: number}
    columns: [hp, armor, speed, damage]
    filters: [hp, tags]
  spells: spells.csv
  gear:
    name: item
    entries:
      - {slots: 1, item: Rope, weight: 10 lb}
      - {slots: 2, item: Pole, weight: 7 lb}
fighters:
  hero: {hp: 6, armour: 1, damage: d sides}
  foe(beast): {hp: beast.hp, armor: beast.armor, damage: beast.damage}
fights:
  duel(beast): {order: rounds, sides: {hero: [hero], beast: [foe(beast)]}}
tables:
  odds:
    rows: {for: {beast: '[b for b in beasts if has(b, "damage")]'}}
    columns:
      - {label: Hurt, cell: chance(d sides > beast.armor)}
      - {label: Beaten, cell: 'chance(duel(beast) == "hero")'}
