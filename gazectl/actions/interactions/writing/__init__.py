"""The keyboard, the Talk board and the call for attention."""
