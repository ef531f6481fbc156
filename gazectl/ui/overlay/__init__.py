"""What is drawn over the desktop: a scene becomes figures, and each figure a click-through window."""
