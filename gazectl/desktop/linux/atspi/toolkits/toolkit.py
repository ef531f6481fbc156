"""The ways in which a toolkit may differ from the rest."""

from dataclasses import dataclass

from gazectl.desktop.linux.atspi.link import SCREEN


@dataclass(frozen=True, slots=True)
class Toolkit:
    origin: int = SCREEN
    """What to have it measure from."""
    misplaces_menus: bool = False
    shows_the_hidden: bool = False
    """Only a hit test tells whether something in its own bars can be seen."""
    pages_are_unscaled: bool = False
    """It measures its own bars in logical pixels, and pages in the screen's."""
    collects_on_demand: bool = False
    """It knows nothing of a kind, such as the places on its pages, until it has once been asked for that."""
    displaces_panels: bool = False
    """A panel that fills its parent may be reported beside it, with all that it holds."""
    draws_text: bool = False
    """What it draws by itself is a text, and not a card table or a grid."""
    leaves_passwords_unmarked: bool = False
    """Any field of one line may be for a password, which shows only once it holds something."""
