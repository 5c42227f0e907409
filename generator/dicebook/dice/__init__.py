"""Exact dice: integer weights, and no division until a figure is asked for."""
