"""The wizard’s steps, in the order: position, want, eyes, gaze, abilities, check, practice."""
