site_name: Dicebook
site_description: Rules references whose every table is computed exactly.
use_directory_urls: false

theme:
  name: material
  font: false
  icon: {logo: material/dice-multiple}
  favicon: assets/favicon.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - navigation.prune
    - navigation.tabs
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to the light theme}

extra_css: [assets/site.css]
extra_javascript: [assets/try-it.js]

plugins:
  - meta
  - search
  - dicebook

markdown_extensions:
  - admonition
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  links:
    anchors: warn

nav:
  - Home: index.md
  - Playground: playground.md
  - Dice pool:
      - dice-pool/index.md
      - dice-pool/odds.md
      - dice-pool/difficulty.md
      - dice-pool/grades.md
      - dice-pool/combat.md
      - dice-pool/glossary.md
      - dice-pool/about.md
  - Dungeon World:
      - dungeon-world/index.md
      - dungeon-world/moves.md
      - dungeon-world/agent.md
      - dungeon-world/damage.md
      - dungeon-world/compendium.md
      - dungeon-world/running.md
      - dungeon-world/playbooks.md
      - dungeon-world/glossary.md
      - dungeon-world/about.md
  - United Worlds:
      - united-worlds/index.md
      - united-worlds/scale.md
      - united-worlds/attributes.md
      - united-worlds/actions.md
      - united-worlds/prices.md
      - united-worlds/builder.md
      - united-worlds/hero-points.md
      - united-worlds/package.md
      - united-worlds/glossary.md
      - united-worlds/about.md
  - Borderlands:
      - borderlands/index.md
      - borderlands/adventures.md
      - borderlands/example.md
      - borderlands/bestiary.md
      - borderlands/inn.md
      - borderlands/initiative.md
      - borderlands/barrow-tick.md
      - borderlands/alignment.md
      - borderlands/glossary.md
      - borderlands/about.md
  - Final Trigger:
      - final-trigger/index.md
      - final-trigger/fighters.md
      - final-trigger/estimate.md
      - final-trigger/tuning.md
      - final-trigger/party.md
      - final-trigger/guidance.md
      - final-trigger/about.md
  - Manual:
      - manual/index.md
      - manual/tutorial.md
      - manual/playground.md
      - manual/moving-in.md
      - manual/covers.md
      - manual/publishing.md
      - manual/pdf.md
      - manual/blogs.md
      - manual/wordpress.md
      - manual/embeds.md
      - manual/anydice.md
      - manual/checks.md
      - manual/errata.md
      - manual/cookbook/index.md
      - Reference:
          - manual/rule-files.md
          - manual/expressions.md
          - manual/dice.md
          - manual/decks.md
          - manual/loops.md
          - manual/other-tools.md
          - manual/tables.md
          - manual/charts.md
          - manual/scales.md
          - manual/calculators.md
          - manual/cards.md
          - manual/random-tables.md
          - manual/generators.md
          - manual/rolling.md
          - manual/collections.md
          - manual/maps.md
          - manual/terms.md
          - manual/search.md
          - manual/fights.md
          - manual/pages.md
          - manual/dialects.md
          - manual/vaults.md
          - manual/private.md
          - manual/typed-tables.md
          - manual/languages.md
          - manual/tabletops.md
          - manual/commands.md
          - manual/limits.md
          - manual/python.md
      - manual/benchmarks.md
      - manual/architecture.md
      - manual/walk-through.md
