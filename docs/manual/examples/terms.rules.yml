terms:
  mob: A mass of lesser foes.
  wound_limit:
    title: Wound Limit
    also: [WL]
    text: How much harm you can take and still stand.
