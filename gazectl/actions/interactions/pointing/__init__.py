"""From a rough look to a click in an exact place."""
