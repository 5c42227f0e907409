- id: dicebook-sync
  name: dicebook sync
  description: Bring the marked blocks in posts up to date with the rules.
  entry: dicebook sync
  language: python
  # A change to a rule makes posts stale that the commit does not touch, so every post is read.
  args: [.]
  pass_filenames: false
  always_run: true
- id: dicebook-check
  name: dicebook check
  description: Report every problem in the rules and pages.
  entry: dicebook check
  language: python
  pass_filenames: false
  always_run: true
