"""Where on the screen the eyes look."""
