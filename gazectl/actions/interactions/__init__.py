"""What the user is doing just now: one class for each, on a stack."""
