"""AT-SPI, the accessibility tree of Linux desktops."""
