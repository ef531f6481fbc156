"""AbiWord, whose tree says nothing of the document."""

from gazectl.desktop.linux.atspi.toolkits.toolkit import Toolkit

NAME = "abiword"
TOOLKIT = Toolkit(draws_text=True)
