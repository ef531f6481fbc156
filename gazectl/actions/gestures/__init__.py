"""Faces to gaze samples and triggers."""
