"""Rule files: YAML and CSV compiled to frozen definitions that know their line."""
