"""Numbers of the X protocol that several modules need. python-xlib has them too, but only Linux has python-xlib."""

KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, BUTTON_RELEASE, MOTION, DESTROY_NOTIFY, GENERIC_EVENT = 2, 3, 4, 5, 6, 17, 35
Z_PIXMAP, ALL_PLANES = 2, 0xFFFFFFFF
INPUT_OUTPUT, VIEWABLE, INPUT_SHAPE = 1, 2, 2
CARDINAL = 6
