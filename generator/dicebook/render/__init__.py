"""Values to text, through the templates."""
