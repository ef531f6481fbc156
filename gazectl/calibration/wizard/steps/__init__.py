"""The wizard’s steps, one to a file. `wizard.py` puts them in order."""
