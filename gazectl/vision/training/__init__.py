"""Learning one user's eyes from labelled frames."""
