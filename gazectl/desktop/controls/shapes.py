"""Controls that no tree names, found in a picture of the plain ground that they lie on: icons, cards and words."""

from collections.abc import Iterator
from dataclasses import astuple, replace
from itertools import pairwise, product

import cv2
import numpy as np

from gazectl.common.geometry import Rect, clamp
from gazectl.desktop.camera.frame import Image
from gazectl.desktop.controls.tree import SEVERAL_LINES_PX, TreeControl

# Levels of 255 in any colour: more than the grain of a card table's cloth, and less than a pale icon under the pointer.
INK, FAINT = 44, 6
# With less of one colour than this it is a photograph or a film.
PLAIN_SHARE = 0.35
# An icon's name lies this close under it, and the name's words this close to each other. Width and height.
PIECE_GAP_PX, FILE_GAP_PX = (3, 3), (7, 15)
SMALLEST_PIECE_PX = 14
# A line across this much of a pile is the edge of a card. The frames of pictures on cards are shorter.
EDGE_SHARE = 0.85
# The corner by which a browser lets a field be resized.
GRIP_PX = 16


def shapes_on(ground: TreeControl, picture: Image) -> Iterator[TreeControl]:
    """`picture` shows the ground's part."""
    ink = _ink(picture, FAINT if ground.kind == "file" else INK)
    if ink.mean() > 1 - PLAIN_SHARE:
        return
    if ground.kind == "word":
        boxes = _words(ink)
        if (blank := _below(boxes, ink)).height > SEVERAL_LINES_PX or not boxes:
            yield _placed(replace(ground, kind="button"), blank)
    else:
        boxes = _boxes(ink, FILE_GAP_PX if ground.kind == "file" else PIECE_GAP_PX)
        if ground.kind == "file" and (blank := _below(boxes, ink)).height > SEVERAL_LINES_PX:
            yield _placed(replace(ground, kind="button"), blank)  # It has a menu of its own, and takes a drop.
        if ground.kind == "piece":
            boxes = [part for whole in boxes for part in _parts(whole, picture)]
        boxes = [box for box in boxes if min(box.width, box.height) >= SMALLEST_PIECE_PX]
    yield from (_placed(ground, box) for box in boxes if box.width * box.height < ink.size / 2 or ground.kind == "word")


def is_blank(picture: Image) -> bool:
    return bool(picture.size) and int(np.ptp(picture, axis=(0, 1)).max()) < FAINT


def _placed(ground: TreeControl, box: Rect) -> TreeControl:
    return replace(ground, part=replace(box, x=box.x + ground.part.x, y=box.y + ground.part.y), is_ground=False)


def _ink(picture: Image, least: int) -> Image:
    """1 where it is not the commonest colour."""
    sample = picture[::5, ::5].reshape(-1, 3)
    coarse = (sample // 32) @ np.array([64, 8, 1])
    colour = np.median(sample[coarse == np.bincount(coarse).argmax()], axis=0)
    return np.asarray(cv2.inRange(picture, colour - least, colour + least) == 0, np.uint8)


def _boxes(ink: Image, gap: tuple[int, int]) -> list[Rect]:
    """Round each patch of ink, where gaps narrower than these are bridged."""
    width, height = gap
    padded = cv2.copyMakeBorder(ink, height, height, width, width, cv2.BORDER_CONSTANT, value=(0,))
    joined = cv2.dilate(padded, np.ones((height, width), np.uint8), anchor=(0, 0))
    stats = cv2.connectedComponentsWithStats(joined)[2][1:, :4].tolist()
    return [Rect(x - 1, y - 1, w - width + 1, h - height + 1) for x, y, w, h in stats]


def _words(ink: Image) -> list[Rect]:
    # Not the caret, a frame or a scroll bar.
    heights = [box.height for box in _boxes(ink, (1, 1)) if box.width > 2 and 4 < box.height < SEVERAL_LINES_PX]
    if not heights:
        return []
    letter = float(np.percentile(heights, 30))
    ink = _without_caret(ink, round(letter))
    boxes = _boxes(ink, (_narrowest_space(ink, round(letter)), 1))
    grip = Rect.around(ink.shape[1::-1], 2 * GRIP_PX, 2 * GRIP_PX)
    return [b for b in boxes if b.width > 2 and 0.8 * letter <= b.height <= 4 * letter and not grip.contains(b.centre)]


def _without_caret(ink: Image, letter_px: int) -> Image:
    """It is taller than any stroke as thin, and would join the words that it touches."""
    tall, broad = (cv2.erode(ink, np.ones((2 * letter_px + 1, width), np.uint8)) for width in (1, 3))
    thin = cv2.subtract(tall, cv2.dilate(broad, np.ones((1, 3), np.uint8)))
    return np.asarray(cv2.subtract(ink, cv2.dilate(thin, np.ones((2 * letter_px + 1, 1), np.uint8))), np.uint8)


def _narrowest_space(ink: Image, letter_px: int) -> int:
    """The gaps in a line are of two sizes: those within words, and spaces."""
    lines = cv2.dilate(ink, np.ones((letter_px, 1), np.uint8))[:: letter_px // 2]
    gaps = np.diff(np.flatnonzero(lines)) - 1
    gaps = gaps[(gaps > 0) & (gaps < 2 * letter_px)].astype(np.uint8)
    between = cv2.threshold(gaps, 0, 1, cv2.THRESH_OTSU)[0] if gaps.size else 0
    return int(clamp(between, letter_px / 3, letter_px)) + 1


def _below(words: list[Rect], ink: Image) -> Rect:
    top = max((word.y + word.height for word in words), default=0)
    return Rect(0, top, ink.shape[1], ink.shape[0] - top)


def _parts(whole: Rect, picture: Image) -> Iterator[Rect]:
    """What shows of each card of a pile, and each cell of a grid: they lie between lines that go right across."""
    x, y, width, height = map(int, astuple(whole))
    if min(width, height) >= SMALLEST_PIECE_PX:
        part = picture[y : y + height, x : x + width]
        for (top, bottom), (left, right) in product(_between_lines(part), _between_lines(cv2.transpose(part))):
            yield Rect(x + left, y + top, right - left, bottom - top)


def _between_lines(picture: Image) -> list[tuple[int, int]]:
    same = cv2.inRange(cv2.absdiff(picture[2:], picture[:-2]), np.zeros(3), np.full(3, float(INK)))
    lines = np.flatnonzero(cv2.reduce(same, 1, cv2.REDUCE_AVG) < 255 * (1 - EDGE_SHARE)).tolist()
    return [(start, end) for start, end in pairwise([0, *lines, len(picture)]) if end - start >= SMALLEST_PIECE_PX]
