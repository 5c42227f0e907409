"""Rule files: from YAML to checked definitions that know their line."""
