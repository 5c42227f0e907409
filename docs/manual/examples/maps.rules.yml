maps:
  caves:
    title: The caves
    places:
      gate: {encounters: [Guards, Dog]}
      hall: {title: Chief's hall, encounters: [The chief]}
      lair: {encounters: [Ogre]}
    links:
      - {from: gate, to: hall, text: A long ramp}
      - {from: gate, to: lair, text: A pit, one_way: true}
      - {from: hall, to: lair, kind: social, text: The chief pays the ogre}
