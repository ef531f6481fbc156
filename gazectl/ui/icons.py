"""Icons from the Lucide set, each read from its package when it is first drawn."""

import zipfile
from functools import cache
from importlib import resources

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter


def draw_icon(painter: QPainter, box: QRectF, lucide_name: str, ink: QColor) -> None:
    """As large as fits, in the middle of the box."""
    from PySide6.QtSvg import QSvgRenderer  # Late, so that a daemon at rest does not hold it.

    side = min(box.width(), box.height())
    square = QRectF(box.center().x() - side / 2, box.center().y() - side / 2, side, side)
    QSvgRenderer(_drawing(lucide_name).replace(b"currentColor", ink.name().encode())).render(painter, square)


@cache
def _drawing(lucide_name: str) -> bytes:
    return _archive().read(f"{lucide_name}.svg")


@cache
def _archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(str(resources.files("lucide") / "lucide.zip"))
