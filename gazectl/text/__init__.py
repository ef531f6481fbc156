"""Words: the lists, prediction, reading glances, and composing. It has no clock, screen or desktop."""
