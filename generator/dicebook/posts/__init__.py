"""Posts: finding, planning and writing the marked blocks in an author's own files."""
