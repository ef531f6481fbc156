"""Which errors are told to the user as they are, and how."""

import re

EXPECTED = (OSError, ValueError)
"""Bad input and a refusing system. Anything else is a bug, and keeps its traceback."""


def one_line(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return re.sub(r"[^\S\xa0]+", " ", str(error)).strip()  # French has no-break spaces.
