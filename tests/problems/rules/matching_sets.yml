rules:
  groups: |
    [set.size for set in sets(10d10) if set.size >= 2]
  triple_and_two_pairs: chance(groups == [3, 2, 2])
  two_pairs: chance(groups == [2, 2])
