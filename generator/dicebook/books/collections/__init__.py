"""Reading a collection's entries from CSV, YAML or pages. `exhibits` says what their text means."""
