"""Keys and keyboard layouts, which X11 and Wayland describe alike."""
