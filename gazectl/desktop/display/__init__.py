"""Read the screen, and dim it."""
