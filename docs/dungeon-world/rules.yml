format: 1
title: Dungeon World
accent: "#9a3412"
cover:
  subtitle: Sharper moves, a spy, and steadier damage
  byline: Unofficial house rules
  emblem: d8

rules:
  move(modifier): 2d6 + modifier
  strong_hit: 10
  weak_hit: 7
  stats: -3..3
  bonds: 0..3
  hit_band: '"{strong_hit}+"'
  weak_band: '"{weak_hit}–{strong_hit - 1}"'
  miss_band: '"{weak_hit - 1}−"'

  damage_pool: 3d6
  min_mid: lowest(damage_pool, 2)
  min_max: let roll = damage_pool in lowest(roll) + highest(roll)
  damage_steps:
    - {die: d4, name: "MIN", reading: lowest(damage_pool)}
    - {die: d6, name: "MID", reading: middle(damage_pool)}
    - {die: d8, name: "MAX", reading: highest(damage_pool)}
    - {die: d10, name: "MIN+MID", reading: min_mid}
    - {die: d12, name: "MIN+MAX", reading: min_max}
  weak_shot: d6

  compendium_base: 3
  compendium_cost(held): compendium_base + held
  level_cost(level): level + 7
  level_cap: 10

variants:
  cheap_compendium:
    compendium_base: 2

tables:
  move_odds:
    title: The move roll
    rows:
      heading: Modifier
      for: {modifier: -3..4}
      label: "{styled(modifier, signed = true)}"
    columns:
      - {label: "{hit_band}", cell: chance(move(modifier) >= strong_hit)}
      - label: "{weak_band}"
        cell: chance(let roll = move(modifier) in roll >= weak_hit and roll < strong_hit)
      - {label: "{miss_band}", cell: chance(move(modifier) < weak_hit)}
    shade: true

  mmm_readings:
    title: What to read for each damage die
    rows: {heading: Damage die, for: {step: damage_steps}, label: "{step.die}"}
    columns:
      - {label: Read, cell: step.name}

  mmm_steadiness:
    title: Chance to deal only 1 damage
    rows: {heading: Damage die, for: {step: damage_steps}, label: "{step.die}"}
    columns:
      - {label: Rolling the die, cell: chance(step.die == 1)}
      - {label: With min-mid-max, cell: chance(step.reading == 1)}
    decimals: 1

  mmm_averages:
    title: The seven readings
    description: Spread is the standard deviation. The lower it is, the steadier the damage.
    rows:
      heading: Reading
      each:
        - {label: MIN, damage: lowest(damage_pool), like: '"d4"'}
        - {label: MID, damage: middle(damage_pool), like: '"d6"'}
        - {label: MAX, damage: highest(damage_pool), like: '"d8"'}
        - {label: MIN+MID, damage: min_mid, like: '"d10"'}
        - {label: MIN+MAX, damage: min_max, like: '"d12"'}
        - {label: MID+MAX, damage: 'highest(damage_pool, 2)', like: '"none"'}
        - {label: MIN+MID+MAX, damage: damage_pool, like: '"none"'}
    columns:
      - {label: Mean, cell: mean(damage), decimals: 2}
      - {label: Range, text: "{least(damage)}–{most(damage)}"}
      - {label: Spread, cell: sd(damage), decimals: 2}
      - {label: Stands in for, cell: like}

  mmm_against_dice:
    title: Each damage die beside its reading
    rows:
      heading: Die, reading
      for: {step: damage_steps}
      label: "{step.die}, {step.name}"
    columns:
      - {label: Die's mean, cell: mean(step.die), decimals: 2}
      - {label: Reading's mean, cell: mean(step.reading), decimals: 2}
      - {label: Die's spread, cell: sd(step.die), decimals: 2}
      - {label: Reading's spread, cell: sd(step.reading), decimals: 2}
      - {label: Die shows 1, cell: chance(step.die == 1), decimals: 1}
      - {label: Reading shows 1, cell: chance(step.reading == 1), decimals: 1}

  weak_volley:
    title: What the weaker shot costs
    rows:
      heading: Damage die
      for: {die: [d4, d6, d8, d10, d12]}
      values: {weaker: 'max(die - weak_shot, 0)'}
    columns:
      - {label: Full damage, cell: mean(die), decimals: 2}
      - {label: Weaker shot, cell: mean(weaker), decimals: 2}
      - {label: No damage, cell: chance(weaker == 0)}

  compendium_costs:
    title: Compendium moves
    rows:
      heading: Move
      for: {number: 1..5}
    columns:
      - {label: XP, cell: compendium_cost(number - 1)}
      - label: XP so far
        cell: sum([compendium_cost(held) for held in 0..number - 1])

  level_costs:
    title: The price of your next level
    rows:
      heading: From level
      for: {level: 1..level_cap - 1}
    columns:
      - {label: XP, cell: level_cost(level)}
      - label: Moves held to break even
        cell: level_cost(level) - compendium_cost(0)

cards:
  perceive:
    title: Perceive
    subtitle: A basic move
    text: >
      Looking around takes no roll: the GM tells you what is there. When a question about your
      senses has no clear answer, **roll +WIS**.
    for: {modifier: stats}
    heading: WIS
    roll: move(modifier)
    bands:
      "{hit_band}": The answer is plain and useful.
      "{weak_band}": The answer is partial or murky.
      "{miss_band}": The answer is false, or leads you astray.

  volley:
    title: Volley, original
    text: When you shoot at a foe, **roll +DEX**.
    for: {modifier: stats}
    heading: DEX
    roll: move(modifier)
    bands:
      "{hit_band}": You hit for full damage.
      "{weak_band}": You hit, and pick a price.
      "{miss_band}": You miss. Mark XP; the GM makes a hard move.
    lists:
      - title: Price
        pick: 1
        options:
          - Your shot is weaker, by {weak_shot}.
          - You lose 1 ammo.
          - You move into a danger that the GM names.

  volley_hard_choice:
    title: Volley, hard choice
    text: When you shoot at a foe, **roll +DEX**. The GM describes the danger before you pick.
    for: {modifier: stats}
    heading: DEX
    roll: move(modifier)
    bands:
      "{hit_band}": You hit for full damage.
      "{weak_band}": You hit for full damage, and pick a price.
      "{miss_band}": You miss. Mark XP; the GM makes a hard move.
    lists:
      - title: Price
        pick: 1
        options: [You lose 1 ammo., You accept the danger.]

  discern_realities:
    title: Discern Realities, with any stat
    text: >
      When you ask what a scene has to offer, **roll + a stat of your choice**. Your stat decides
      what the answers are about. Take +1 on the next roll that uses them.
    stats:
      Strength: Warfare and fighting
      Dexterity: Trickery, and what is hidden
      Constitution: Soundness and defences
      Intelligence: Particulars and learning
      Wisdom: Secrets and insight
      Charisma: Motives and character
    for: {modifier: stats}
    heading: Stat
    roll: move(modifier)
    bands:
      "{hit_band}": Ask three questions.
      "{weak_band}": Ask one question.
      "{miss_band}": Mark XP; the GM makes a hard move.

  table_size:
    title: Gather the Players
    subtitle: A joke move
    text: When everyone turns up at once, **roll +Bond**, where Bond is the number of players.
    for: {players: 2..8}
    roll: move(players)
    bands:
      "{hit_band}": Find a second GM.
      "{weak_band}": Run it, at your own peril.
      "{miss_band}": Play on.

terms:
  bond: A tie to another character, or to a patron. Some moves add the number that you have to the roll.
  hard_move:
    title: hard move
    text: What the GM does on a miss. Something goes wrong now, with no chance to stop it.
  compendium_class:
    title: Compendium Class
    also: [Compendium Classes]
    text: A small set of moves that a character earns through events in play, beside their playbook.
  xp:
    title: XP
    text: Experience. You gain it on a miss, and spend it on levels and compendium moves.
  playbook:
    title: playbook
    text: A character class, with its moves and choices.
