"""Finding the user's face, and following it from frame to frame."""
