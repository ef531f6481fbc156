"""Draws a page of the wizard. Sizes are shares of the screen, so that it is as large at 4K as on a small laptop."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from gazectl.actions.messages.scene import ShownBoard, ShownOffer, ShownPad, Zoom, shape_of
from gazectl.calibration.wizard.page import Answer, Page, Sandbox
from gazectl.common.geometry import Pair, Rect
from gazectl.common.i18n import N_, _
from gazectl.common.screens import Screen
from gazectl.ui import theme
from gazectl.ui.face_pictures import paint_faces, width_of
from gazectl.ui.lettering import draw_fitted
from gazectl.ui.overlay.figures import Picture, box_of, draw_within
from gazectl.ui.overlay.painting import paint_scene
from gazectl.vision.face import Array

DOT_RADIUS, RING_RADIUS = 1.3, 3.6
LINES_PER_NOTCH = 1.5
LINE_LENGTHS = (1.0, 0.96, 0.99, 0.55, 0.0, 0.98, 1.0, 0.94, 0.97, 0.3, 0.0)
STAGE_NAMES = {
    "Position": N_("Position"),
    "Eyes": N_("Eyes"),
    "Gaze": N_("Gaze"),
    "Abilities": N_("Abilities"),
    "Check": N_("Check"),
    "Practice": N_("Practice"),
}


@dataclass(frozen=True, slots=True)
class Canvas:
    """Places are fractions of the screen, and lengths are hundredths of its shorter side."""

    painter: QPainter
    rect: Rect

    @property
    def unit(self) -> float:
        return min(self.rect.width, self.rect.height) / 100

    def box(self, x: float, y: float, width: float, height: float) -> QRectF:
        return QRectF(*self.rect.at((x, y)), width * self.rect.width, height * self.rect.height)

    def text(self, box: QRectF, words: str, size: float, colour: QColor = theme.TEXT, bold: bool = False) -> None:
        draw_fitted(self.painter, box, words, size * self.unit, colour, bold)

    def panel(self, box: QRectF, fill: QColor, edge: QColor | None = None) -> None:
        self.painter.setPen(QPen(edge, 0.35 * self.unit) if edge else QPen(Qt.PenStyle.NoPen))
        self.painter.setBrush(fill)
        radius = min(2 * self.unit, box.height() / 2)
        self.painter.drawRoundedRect(box, radius, radius)

    def bar(self, box: QRectF, done: float, track: QColor = theme.PANEL) -> None:
        self.panel(box, track)
        self.panel(box.adjusted(0, 0, (min(done, 1.0) - 1) * box.width(), 0), theme.ACCENT)

    def disc(self, centre: Pair, radius: float, colour: QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawEllipse(QPointF(*centre), radius * self.unit, radius * self.unit)

    def picture(self, box: QRectF, pixels: Array) -> None:
        draw_within(self.painter, box, Picture.from_bgr(pixels, self.rect).image)


def paint_page(painter: QPainter, page: Page) -> None:
    """Onto a painter whose units are device pixels of the desktop."""
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    canvas = Canvas(painter, page.screen.rect)
    painter.fillRect(canvas.box(0, 0, 1, 1), theme.BACKGROUND)
    if page.dot:
        _dot(canvas, page.dot, page.progress or 0.0)
    elif page.sandbox:
        _sandbox(canvas, page, page.sandbox)
    elif page.misses:
        _misses(canvas, page)
    else:
        _words(canvas, page)


def dot_box(page: Page) -> Rect | None:
    """All that differs from the background on a page with a dot."""
    side = (2 * RING_RADIUS + 1) * min(page.screen.rect.width, page.screen.rect.height) / 100
    return Rect.around(page.dot, side, side) if page.dot else None


def _dot(canvas: Canvas, at: Pair, progress: float) -> None:
    # The halo closes in on the dot, and the dot has a centre: both draw the eyes to one exact place.
    canvas.disc(at, RING_RADIUS + (DOT_RADIUS - RING_RADIUS) * progress, theme.EDGE.darker(170))
    _mark(canvas, at)


def _mark(canvas: Canvas, at: Pair) -> None:
    canvas.disc(at, 1.25 * DOT_RADIUS, theme.CASING)
    canvas.disc(at, DOT_RADIUS, theme.DOT)
    canvas.disc(at, DOT_RADIUS / 4, theme.CASING)


def _words(canvas: Canvas, page: Page) -> None:
    _stages(canvas, page)
    if page.mirror is not None:
        canvas.text(canvas.box(0.03, 0.1, 0.94, 0.12), page.title, 5.5, bold=True)
        canvas.picture(canvas.box(0.1, 0.24, 0.8, 0.52), page.mirror)
        canvas.text(canvas.box(0.05, 0.78, 0.9, 0.13), page.text, 4.6, theme.WARNING)
    elif page.answers:
        # Narrow, so that reading it does not count as a look at an answer.
        in_a_column = page.answers[0].rect.x == page.answers[-1].rect.x
        top = 0.37 if in_a_column else 0.12
        canvas.text(canvas.box(0.3, top, 0.4, 0.18), page.title, 6, bold=True)
        canvas.text(canvas.box(0.3, top + 0.19, 0.4, 0.07), page.text, 3.8, theme.MUTED)
        for answer in page.answers:
            _answer(canvas, answer)
    elif page.pictures:
        canvas.text(canvas.box(0.08, 0.16, 0.84, 0.18), page.title, 7, bold=True)
        paint_faces(canvas.painter, canvas.box(0, 0.37, 1, 0.26), page.pictures)
        canvas.text(canvas.box(0.08, 0.67, 0.84, 0.14), page.text, 4.6, theme.MUTED)
    else:
        canvas.text(canvas.box(0.08, 0.28, 0.84, 0.24), page.title, 8, bold=True)
        canvas.text(canvas.box(0.08, 0.53, 0.84, 0.14), page.text, 4.6, theme.MUTED)
    if page.progress is not None:
        canvas.bar(canvas.box(0.35, 0.915, 0.3, 0.012), page.progress)
    if page.stages:
        canvas.text(
            canvas.box(0, 0.93, 1, 0.05), _("No hands are needed. A carer can stop this with Esc."), 2.6, theme.MUTED
        )


def _stages(canvas: Canvas, page: Page) -> None:
    for index, stage in enumerate(page.stages):
        x, now = 0.5 + 0.13 * (index - len(page.stages) / 2), page.stages.index(page.stage)
        canvas.text(
            canvas.box(x, 0.025, 0.13, 0.045), _(STAGE_NAMES[stage]), 2.8, theme.TEXT if index == now else theme.MUTED
        )
        colour = theme.GOOD if index < now else theme.ACCENT if index == now else theme.PANEL
        canvas.panel(canvas.box(x + 0.005, 0.075, 0.12, 0.007), colour)


def _answer(canvas: Canvas, answer: Answer) -> None:
    inner = Canvas(canvas.painter, answer.rect)
    canvas.panel(inner.box(0, 0, 1, 1), theme.PANEL, theme.ACCENT if answer.dwell else theme.EDGE)
    if answer.lit:
        _mark(canvas, answer.rect.at((0.5, 0.85)))
        canvas.painter.setPen(QPen(theme.ACCENT, 1.5 * canvas.unit))
        canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
        canvas.painter.drawRoundedRect(inner.box(0, 0, 1, 1), 2 * canvas.unit, 2 * canvas.unit)
    canvas.text(inner.box(0.04, 0.14, 0.92, 0.3), answer.label, 5.2, bold=True)
    canvas.text(inner.box(0.06, 0.45, 0.88, 0.3), answer.detail, 3.4, theme.MUTED)
    if answer.dwell:
        canvas.bar(inner.box(0.15, 0.82, 0.7, 0.045), answer.dwell, theme.BACKGROUND)


def _misses(canvas: Canvas, page: Page) -> None:
    """A map of the screen, with a line from each dot to where the gaze fell."""
    _stages(canvas, page)
    canvas.text(canvas.box(0.03, 0.1, 0.94, 0.1), page.title, 5.2, bold=True)
    plan = Rect(*canvas.rect.at((0.23, 0.22)), 0.54 * canvas.rect.width, 0.54 * canvas.rect.height)
    canvas.panel(box_of(plan), theme.PANEL, theme.EDGE)
    for miss in page.misses:
        dot, gaze = (plan.nearest(plan.at(canvas.rect.fractions(at))) for at in (miss.target, miss.gaze))
        canvas.disc(dot, 1.5, theme.TEXT)
        canvas.painter.setPen(QPen(theme.ACCENT, 0.35 * canvas.unit))
        canvas.painter.drawLine(QPointF(*dot), QPointF(*gaze))
        canvas.disc(gaze, 0.9, theme.ACCENT)
    canvas.text(canvas.box(0, 0.77, 1, 0.05), _("Large: the dots.  Small: where I saw you look."), 2.8, theme.MUTED)
    canvas.text(canvas.box(0.08, 0.83, 0.84, 0.13), page.text, 4.2)


def _sandbox(canvas: Canvas, page: Page, box: Sandbox) -> None:
    board, pad, zoom = shape_of(box.scene, ShownBoard), shape_of(box.scene, ShownPad), shape_of(box.scene, Zoom)
    if box.button and not board and not zoom:
        _button(canvas, box.button, box.pressed, wanted=not box.hint)
    if box.scrolled is not None and not board:
        _long_text(canvas, box.scrolled)
    picture = _photograph(page.screen, box.button) if zoom and box.button else None
    paint_scene(canvas.painter, box.scene, page.screen, picture)
    offer = shape_of(box.scene, ShownOffer)
    if box.hint and not offer:
        below = 0.0 if pad and pad.letters else 7.0  # Right on a letter, and under a tile's words.
        _mark(canvas, (box.hint[0], box.hint[1] + below * canvas.unit))
    # It lies where it hides no tile's words, no letter and no marker.
    tops = (0.25 if pad and pad.letters else 0.29 if board or pad else 0.15, 0.88, 0.01)
    markers = [box_of(option.marker) for option in offer.options] if offer else []
    caption = min((canvas.box(0.12, top, 0.76, 0.1) for top in tops), key=lambda at: sum(map(at.intersects, markers)))
    canvas.panel(caption, theme.BACKGROUND, theme.TEXT)
    inner = caption.adjusted(2 * canvas.unit, canvas.unit, -2 * canvas.unit, -canvas.unit)
    faces_px = width_of(page.pictures, inner.height())
    paint_faces(canvas.painter, inner.adjusted(inner.width() - faces_px, 0, 0, 0), page.pictures)
    canvas.text(inner.adjusted(0, 0, -faces_px, 0), page.title, 3.8, bold=True)


def _button(canvas: Canvas, rect: Rect, pressed: bool, wanted: bool = True) -> None:
    canvas.panel(box_of(rect), theme.LIT if pressed else theme.DOT if wanted else theme.EDGE, theme.CASING)
    canvas.text(box_of(rect), _("Done") if pressed else _("Click"), 3, theme.CASING, bold=True)


@lru_cache(maxsize=1)
def _photograph(screen: Screen, button: Rect) -> Picture:
    """What the zoom would capture of the sandbox, finer than the screen so that it stays sharp."""
    rect = Rect.around(button.centre, 2 * button.width, 2 * button.height)
    scale = 1600 / rect.width
    image = QImage(1600, round(scale * rect.height), QImage.Format.Format_RGB32)
    image.fill(theme.BACKGROUND)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        painter.translate(-rect.x, -rect.y)
        _button(Canvas(painter, screen.rect), button, pressed=False)
    return Picture(image, rect)


def _long_text(canvas: Canvas, notches: float) -> None:
    first, part = divmod(notches * LINES_PER_NOTCH, 1)
    for row in range(18):
        line, y = int(first) + row, 0.06 * (row - part)
        if length := LINE_LENGTHS[line % len(LINE_LENGTHS)]:
            canvas.text(canvas.box(0.2, y, 0.05, 0.04), str(line + 1), 2.6, theme.EDGE)
            canvas.panel(canvas.box(0.26, y + 0.01, 0.5 * length, 0.02), theme.EDGE.darker(170))
