rules:
  patron_contacts: sum([count(kind.contacts) for kind in patron_kinds])
  patron_kinds:
    - name: "Mystical Order"
      contacts: ["Irstingler the Ever Magnificent", "Myrminster", "The Lady of Shadows", "The Whisperer"]
    - name: "Political Boss"
      contacts: ["Boss Thneed", "Colonel Abersmythe", "Longshadow", "Robin Spacey"]
    - name: "Secret council of priests"
      contacts: ["Brother Silence", "Cardinal Francis", "Domina Antonia", "Sister Talia"]
    - name: "Intelligence Service"
      contacts: ["B", "C", "O", "Y"]
    - name: "Law Enforcement"
      contacts: ["Auditor Vor", "Captain Vanes", "Inspector Tukulsky", "Officer Talbot"]
    - name: "Military Cabal"
      contacts: ["Admiral Stetson", "General Grieves", "Lady Whawai", "Sir Lyanis"]
    - name: "The Underground"
      contacts: ["Laces", "Rattlebone Annie", "Tall Zeke", "The Crimson"]
  agendas:
    - verbs: ["Sustain", "Usurp", "Destroy"]
      objects: ["the church", "the current order", "the flow of money", "the throne"]
    - verbs: ["Discover"]
      objects: ["ancient secrets", "dark secrets", "mystical secrets", "technological secrets"]
    - verbs: ["Advance"]
      objects: ["a faith", "an ideal", "an ideology", "a people", "a technology", "the organisation itself"]
    - verbs: ["Resist"]
      objects: ["a faith", "an ideal", "an ideology", "a people", "a technology", "a rival organisation"]
  patron_agendas: sum([count(agenda.verbs) * count(agenda.objects) for agenda in agendas])
  distinct_patrons: patron_contacts * patron_agendas * patron.choices

tables:
  contact_list:
    title: Kinds of patron
    rows: {heading: Kind, for: {kind: patron_kinds}, label: "{kind.name}"}
    columns:
      - {label: Contacts, cell: kind.contacts}
  agenda_list:
    title: Agendas
    rows: {heading: Verb, for: {agenda: agendas}, label: "{agenda.verbs}"}
    columns:
      - {label: Objects, cell: agenda.objects}

cards:
  agent:
    title: The Agent
    subtitle: A playbook
    generator: false
    text: >
      You are a spy. You slip in and out unseen, know useful things, turn up where nobody expects
      you, and answer to a secret patron whose means you can draw on.
    values: {damage: d8, base_hp: 6}
    stats:
      Main stats: DEX and INT
      Damage: "{damage} (mean {mean(damage)}), as the thief"
      Hit points: Constitution + {base_hp}, as the thief
      Starting moves: Swoosh, Patron, Tap Resources
    lists:
      - title: Alignment
        pick: 1
        options:
          - "**Lawful.** Bring a matter before the rightful authorities."
          - "**Neutral.** Sacrifice something else that you value to finish the job."
          - "**Chaotic.** Leave a team or an organisation in disarray."

  swoosh:
    title: Swoosh
    text: >
      When you enter a scene that you were not in, and could plausibly have reached (this is not
      teleporting), **roll + your Bond with anyone there**. You arrive whatever you roll.
    for: {bond: bonds}
    label: "+{bond}"
    roll: move(bond)
    bands:
      "{hit_band}": You have both benefits.
      "{weak_band}": Pick one.
      "{miss_band}": You have neither, and the GM makes a hard move. You might arrive wounded.
    lists:
      - title: Benefits
        options: [You choose the place and the moment., Nobody is following you.]

  patron:
    title: Patron
    text: >
      You serve a secret organisation. Pick its kind and one contact, then an agenda of one verb
      and one object, from the tables below. Pick its secrets and your benefits. Last, name it, and
      write it down as a Bond.
    lists:
      - title: Field of secrets, in which you take +1 to Spout Lore
        pick: 1
        options: [Arcane, Criminal, Military, Political, Religious]
      - title: Benefits
        pick: 2
        options:
          - "**Arcane Training.** You can cast cantrips."
          - "**Divine Initiation.** You can cast rotes."
          - "**Reinforcements.** You may take +2 to Recruit from the organisation's people, who are loyal to it before you."
          - "**Connections.** Take +1 to Carouse and to Outstanding Warrant."
          - "**Gadgets.** Once each time you play, a device from your patron gives +1 to a roll that it suits."
          - "**Deep Insight.** When you Discern Realities, you may also ask who is really in control, free."

  tap_resources:
    title: Tap Resources
    text: When you ask your patron for help, **roll + your Bond with the patron**. Help has strings.
    for: {bond: bonds}
    label: "+{bond}"
    roll: move(bond)
    bands:
      "{hit_band}": Pick one string.
      "{weak_band}": Pick two.
      "{miss_band}": All three apply, and the GM makes a hard move.
    lists:
      - title: Strings
        options:
          - You get what the patron thinks you need.
          - You must do a task first.
          - It brings trouble that you did not foresee.
