"""The process that tracks, acts and shows the windows."""
