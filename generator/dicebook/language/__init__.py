"""Expressions: parsed by a grammar of our own, and evaluated exactly."""
