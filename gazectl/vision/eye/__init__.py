"""Measuring one eye: its lids, its iris and how open it is."""
