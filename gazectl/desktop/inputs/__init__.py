"""Pointer and keys: what is the same on every platform."""
