"""Reading a word from a path of the eyes over its letters."""
