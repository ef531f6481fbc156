"""The wizard’s steps: position, purpose, eyes, gaze, abilities, check and practice. `signals` is for scanning."""
