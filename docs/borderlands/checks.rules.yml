checks:
  hit points suit the level:
    for: {c: bestiary}
    that: c.hit_points >= 10 + 4 * c.level and c.hit_points <= 20 + 8 * c.level
    says: At level {c.level}, give it from {10 + 4 * c.level} to {20 + 8 * c.level} hit points.
  the warden beats a low creature:
    for: {c: "[c for c in bestiary if c.level <= 2]"}
    that: chance(warden_against(c) == "party") >= 70%
