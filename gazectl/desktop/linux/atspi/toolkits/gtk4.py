"""GTK 4. GTK 3 calls itself "gtk", and needs nothing special."""

from gazectl.desktop.linux.atspi.link import WINDOW
from gazectl.desktop.linux.atspi.toolkits.toolkit import Toolkit

NAME = "GTK"
# Its menus' items were found a row away from where it drew them, and its later versions put every control at the
# screen's corner.
TOOLKIT = Toolkit(origin=WINDOW, misplaces_menus=True, leaves_passwords_unmarked=True)
