"""Small things that several parts need, such as points, rectangles, monitors and the atomic write."""
