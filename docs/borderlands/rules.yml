format: 1
title: Borderlands
accent: "#3f6212"
cover:
  subtitle: Open adventures on the edge of the map
  byline: Unofficial house rules for the 4th edition of D&D
  emblem: d20

rules:
  encounters_per_level: 10
  level_band: 3
  band_encounters: encounters_per_level * level_band
  node_counts: 5..6
  node_sizes: 3..4

  tick_level: 6
  tick_bonus: 8
  tick_stealth: 14
  attached_penalty: 4
  drain_at(level): 2d10 + (level + 2)
  drain: drain_at(tick_level)
  drains(times): sum([drain for n in 1..times])
  victim_constitution: 13
  victims:
    - {name: "Wizard", hp: victim_constitution + 30}
    - {name: "Cleric, ranger, rogue, warlock, warlord", hp: victim_constitution + 37}
    - {name: "Fighter, paladin", hp: victim_constitution + 45}
  typical_hp: victims[2].hp
  intended_share: 25%

  first_side: '"party"'
  second_wind: d6 + 6

variants:
  surprised:
    first_side: '"monsters"'

tables:
  pacing:
    title: Levels gained by clearing every node
    rows:
      heading: Nodes × encounters
      for: {size: node_sizes, nodes: node_counts}
      label: "{nodes} × {size}"
    columns:
      - {label: Encounters, cell: nodes * size}
      - {label: Levels, cell: nodes * size / encounters_per_level, decimals: 1}
      - label: Fits the band
        cell: if nodes * size <= band_encounters then "yes" else "no"

  stair_pacing:
    title: Pacing, if the nodes are cleared in this order
    description: Of the band is how much of the adventure's {level_band} levels the party has used.
    rows:
      heading: Node
      for: {place: salt_stair.places}
      label: "{place.title}"
      values:
        so_far: sum([count(p.encounters) for p in salt_stair.places if p.number <= place.number])
    columns:
      - {label: Encounters, cell: count(place.encounters)}
      - {label: Links, cell: place.links}
      - {label: Levels so far, cell: so_far / encounters_per_level, decimals: 1}
      - {label: Of the band, cell: so_far / band_encounters, form: percent, decimals: 0}

  tick_hits:
    title: Chance that the tick hits
    rows: {heading: Reflex, for: {reflex: 14..22}}
    columns:
      - {label: Hit, cell: chance(d20 + tick_bonus >= reflex), decimals: 0}

  tick_drain:
    title: The drain, against a victim with {typical_hp} hit points
    description: This leaves out any healing that the victim takes while resting.
    rows:
      heading: Short rests
      for: {rests: 0..4}
      values: {lost: drains(rests + 1)}
    columns:
      - {label: Mean loss, cell: mean(lost)}
      - {label: Range, text: "{least(lost)}–{most(lost)}"}
      - {label: Half gone, cell: chance(lost >= typical_hp / 2)}
      - {label: All gone, cell: chance(lost >= typical_hp)}

  tick_finding:
    title: Chance to find the tick
    rows: {heading: Perception, for: {bonus: [3, 6, 9, 12, 15]}, label: "+{bonus}"}
    columns:
      - {label: Found, cell: chance(d20 + bonus >= d20 + tick_stealth)}

  tick_levels:
    title: The drain at other levels
    rows: {heading: Level, for: {level: [2, 4, 6, 8, 10]}}
    columns:
      - {label: Drain, cell: drain_at(level)}
      - {label: Mean, cell: mean(drain_at(level))}

  drain_shares:
    title: One drain, as a share of hit points at level {tick_level}
    rows: {heading: Class, for: {victim: victims}, label: "{victim.name}"}
    columns:
      - {label: Hit points, cell: victim.hp}
      - {label: Share, cell: mean(drain) / victim.hp, form: percent, decimals: 0}

  ford_odds:
    title: What going first is worth
    rows:
      heading: First to act
      each:
        - {label: The warden, fight: ford_duel}
        - {label: The raider, fight: ford_duel with surprised}
    columns:
      - {label: Warden wins, cell: 'chance(fight == "party")'}
      - {label: Mean rounds, cell: mean(fight.length), decimals: 2}

cards:
  barrow_tick:
    title: Barrow Tick
    subtitle: Level {tick_level} hazard
    generator: false
    text: >
      A tick as long as your hand, common in dungeons and commonest near ogres, trolls and giants.
      It is a hazard, not a monster.
    values: {armour: 18, fortitude: 16, reflex: 15, will: 13}
    stats:
      Size: About 6 inches
      Attack: +{tick_bonus} against Reflex
      Drain: "{drain} ({least(drain)} to {most(drain)}, mean {mean(drain)})"
      Speed: "5"
      Stealth: +{tick_stealth}
      Hit points: 1; a missed attack never harms it
      AC: "{armour} ({armour - attached_penalty} while attached)"
      Fortitude: "{fortitude} ({fortitude - attached_penalty} while attached)"
      Reflex: "{reflex} ({reflex - attached_penalty} while attached)"
      Will: "{will} ({will - attached_penalty} while attached)"

maps:
  salt_stair:
    title: The Salt Stair
    places:
      toll_house:
        encounters: [Bored sentries, Chained hound, The toll-keeper]
      kobold_pans:
        encounters: [Brine pit, Slingers, Salt-boilers, Their matriarch]
      smugglers_cove:
        title: Smugglers' cove
        encounters: [Lookout, Boat crew, The captain]
      drowned_chapel:
        encounters: [Barrow ticks, Wet bones, Bell wraith]
      ogre_larder:
        encounters: [Snare, Captives, The ogre]
      gull_tower:
        encounters: [Rotten stairs, Harpies, Nest guard, The sea hag]
    links:
      - {from: toll_house, to: kobold_pans, text: The stair itself}
      - {from: toll_house, to: smugglers_cove, kind: social, text: The keeper takes the captain's bribes}
      - {from: kobold_pans, to: ogre_larder, text: The upper stair. The kobolds want back the kin that the ogre has carried up it}
      - {from: kobold_pans, to: drowned_chapel, text: "A drain, passable at low tide"}
      - {from: smugglers_cove, to: drowned_chapel, text: A hidden door behind the altar}
      - {from: ogre_larder, to: gull_tower, text: A cliff path}
      - {from: gull_tower, to: drowned_chapel, kind: social, text: The hag will pay for the bell}

random_tables:
  stair_rumours:
    title: Rumours at the toll house
    heading: Rumour
    roll: 2d6
    rows:
      2-4: The chapel bell rings by itself before a wreck.
      5-6: The kobolds have stopped selling salt.
      7: Boats come in on moonless nights.
      8-9: Travellers who sleep by the chapel wake pale and weak.
      10+: Something in the tower pays in old gold.
  stair_wanderers:
    title: Who is on the stair
    heading: Meeting
    roll: d100
    csv: wanderers.csv

fighters:
  warden:
    title: Ford warden
    hp: 30
    defence: 17
    attack: d20 + 6
    damage: d10 + 3
    abilities:
      second_wind:
        text: Once, at half hit points or fewer, she spends her turn to regain {second_wind}.
        hp_at_most: 50%
        once: true
        heal: second_wind
  raider:
    title: Gnoll raider
    hp: 34
    defence: 15
    attack: d20 + 6
    damage: 2d6 + 2

fights:
  ford_duel:
    title: The duel at the ford
    order: rounds
    first: "{first_side}"
    sides:
      party: [warden]
      monsters: [raider]

terms:
  node:
    title: node
    text: A small, simple site with a few encounters. An adventure's nodes can be tackled in any order.
  clean_up:
    title: clean-up
    text: The step after a side has acted, at which durations end.
  hazard:
    title: hazard
    text: A danger that is met as a trap is, rather than fought as a monster.
  power_source:
    title: power source
    text: Where a character's abilities come from. Here it is divine, arcane or martial.
