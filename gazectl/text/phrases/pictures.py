"""Pictures from a stranger's file, made fit for a tile: the running gazectl only ever opens small, plain ones."""

import hashlib
import io
import warnings
from collections.abc import Callable

from PIL import Image, ImageOps

KINDS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
KEPT_UP_TO_PX = 1024
SHRUNK_TO_PX = 512
MOST_PIXELS = 50_000_000
"""A phone's photograph."""
_DAMAGE = (OSError, ValueError, SyntaxError, LookupError, Image.DecompressionBombError)

SvgToPng = Callable[[bytes, int], bytes]
"""Draws it with this longer side, or raises ValueError."""


def tile_picture(content: bytes, svg_to_png: SvgToPng) -> tuple[str, bytes] | None:
    """A file's name and content, or None for what is no picture. The same picture always gets the same name."""
    try:
        kind, content = ("png", svg_to_png(content, SHRUNK_TO_PX)) if _is_markup(content) else _small(content)
    except _DAMAGE:
        return None
    return f"{hashlib.sha256(content).hexdigest()[:24]}.{kind}", content


def _is_markup(content: bytes) -> bool:
    return content.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<")


def _small(content: bytes) -> tuple[str, bytes]:
    with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=KINDS) as image:
        if image.width * image.height > MOST_PIXELS:
            raise ValueError("too large")
        if max(image.size) <= KEPT_UP_TO_PX:
            image.verify()
            return str(image.format).lower().replace("mpo", "jpeg"), content
        is_photograph = image.format in ("JPEG", "MPO")
        image.thumbnail((SHRUNK_TO_PX, SHRUNK_TO_PX))
        kind, shrunk = "jpeg" if is_photograph else "png", io.BytesIO()
        ImageOps.exif_transpose(image).convert("RGB" if is_photograph else "RGBA").save(shrunk, kind)
        return kind, shrunk.getvalue()
