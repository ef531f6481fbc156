"""The keyboard, and what Talk shares with it."""
