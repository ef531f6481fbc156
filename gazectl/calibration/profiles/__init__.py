"""What is stored about each user."""
