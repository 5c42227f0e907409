"""What a change of rules did: two versions compared."""
