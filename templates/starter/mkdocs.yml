site_name: "%TITLE%"
# Addresses that end in .html also work when the site is opened from a folder, with no network.
use_directory_urls: false

theme:
  name: material
  font: false
  features: [navigation.prune, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to the light theme}

plugins:
  - search
  - dicebook

markdown_extensions:
  - admonition
  - pymdownx.superfences

validation:
  links:
    anchors: warn
