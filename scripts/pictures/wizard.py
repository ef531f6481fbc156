"""The wizard's pages, as a drawn user meets them. That takes a minute, since the real tracker is trained."""

from functools import cache

from PySide6.QtGui import QImage, QPainter

from gazectl.common.screens import Screens
from gazectl.ui.pages import paint_page
from tests.calibration.run import Run

PAGES = {
    "wizard-position": lambda page: page.mirror is not None,
    "wizard-question": lambda page: any(answer.dwell > 0.4 for answer in page.answers),
    "wizard-gesture": lambda page: page.pictures and page.stage == "Abilities",
    "wizard-dot": lambda page: page.dot and page.stage == "Gaze" and page.progress,
    "wizard-check": lambda page: page.misses,
    "wizard-practice": lambda page: page.sandbox and page.sandbox.hint,
}


@cache
def _pages(screen):
    """The first of each kind, but the last with a mirror, by when the eyes have been found."""
    found = {}

    def note(page):
        found.update(
            {
                name: page
                for name, is_it in PAGES.items()
                if (name not in found or page.mirror is not None) and is_it(page)
            }
        )
        return len(found) == len(PAGES)

    Run(screens=Screens((screen,))).until(note)
    return found


def wizard_picture(name, screen):
    image = QImage(screen.rect.width, screen.rect.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_page(painter, _pages(screen)[name])
    return image
