"""Find what can be clicked. Each platform reads its own accessibility tree; what is made of it is decided here."""
