"""Collections: bestiaries, spells and gear, as lists of records."""
