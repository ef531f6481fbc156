"""Each toolkit's quirks, one to a file."""

from gazectl.desktop.linux.atspi.link import AtspiLink, Node
from gazectl.desktop.linux.atspi.toolkits import abiword, chromium, gecko, gtk4, libreoffice
from gazectl.desktop.linux.atspi.toolkits.toolkit import Toolkit

BY_NAME = {each.NAME: each.TOOLKIT for each in (abiword, chromium, gecko, gtk4, libreoffice)}


def toolkit_of(link: AtspiLink, node: Node) -> Toolkit:
    """By the name of the node's program, or else of its toolkit."""
    program = node.root
    names = link.each([program.get("Accessible", "Name"), program.get("Application", "ToolkitName")])
    return next((BY_NAME[name] for name in names if name in BY_NAME), Toolkit())
