"""Blocks to text, through the templates; and values to JSON and CSV."""
