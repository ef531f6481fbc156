"""What every part needs: points, rectangles, monitors and the atomic write."""
