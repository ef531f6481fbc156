"""Pictures and videos for `gazectl track`: read with a progress bar, and written with the eyes drawn in."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import click
import cv2
import numpy as np

from gazectl.common.files import draft_folder
from gazectl.common.i18n import _
from gazectl.desktop.camera.frame import Frame, Image
from gazectl.desktop.camera.video import VideoFile, read_picture
from gazectl.vision.face import SHUT_BELOW, Face

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff", ".pgm", ".ppm")
CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".m4v": "mp4v", ".mkv": "mp4v", ".avi": "MJPG", ".webm": "VP80"}
OPEN_BGR, SHUT_BGR, IRIS_BGR = (90, 230, 90), (60, 140, 255), (255, 220, 60)
SUBPIXEL_BITS = 4


class Footage(contextlib.ExitStack):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._video = None if path.suffix.lower() in PICTURE_SUFFIXES else self.enter_context(VideoFile(path))
        self._picture = None if self._video else read_picture(path)
        self.fps = self._video.fps if self._video else None

    def __iter__(self) -> Iterator[Frame]:
        if self._picture is not None:
            yield Frame(self._picture, 0.0)
        elif self._video:
            # Rows that go to the same terminal show the progress by themselves.
            hidden = sys.stdout.isatty() or not sys.stderr.isatty()
            length = self._video.frame_count or None
            frames = iter(self._video)
            with click.progressbar(frames, length, self._path.name, hidden=hidden, file=sys.stderr) as shown:
                yield from shown


class Drawing:
    """A video at `fps`, or a picture for None. The file appears only once it is whole."""

    def __init__(self, path: Path, fps: float | None) -> None:
        suffix, suffixes = path.suffix.lower(), CODECS if fps else PICTURE_SUFFIXES
        if suffix not in suffixes:
            kind = _("a video") if fps else _("a picture")
            raise ValueError(
                _(
                    "{path} cannot hold {kind}: end its name in one of {suffixes}",
                    path=path,
                    kind=kind,
                    suffixes=", ".join(suffixes),
                )
            )
        self._path, self._fps = path, fps
        self._folder = draft_folder(path.parent)
        self._draft = Path(self._folder.name).absolute() / f"draft{suffix}"
        self._writer: cv2.VideoWriter | None = None
        self._written = 0

    def add(self, frame: Frame, face: Face | None) -> None:
        image = annotated(frame.image, face)
        if not self._fps:
            self._draft.write_bytes(cv2.imencode(self._draft.suffix, image)[1].tobytes())
            return
        if not self._writer:
            codec = cv2.VideoWriter.fourcc(*CODECS[self._draft.suffix])
            self._writer = cv2.VideoWriter(str(self._draft), codec, self._fps, (image.shape[1], image.shape[0]))
            if not self._writer.isOpened():
                raise OSError(_("{path} cannot be written in this format: end its name in .avi", path=self._path))
        while self._written <= round(frame.t * self._fps):  # variable-rate video keeps its pace
            self._writer.write(image)
            self._written += 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        with self._folder:
            if self._writer:
                self._writer.release()
            if not failure:
                self._draft.replace(self._path)


def annotated(image: Image, face: Face | None) -> Image:
    image = image.copy()
    if face is None:
        return image
    width, fine = max(1, round(face.span_px / 100)), 1 << SUBPIXEL_BITS
    for eye in face.eyes:
        is_open = eye.openness >= SHUT_BELOW
        contour = np.round(eye.contour * fine).astype(np.int32)
        cv2.polylines(image, [contour], True, OPEN_BGR if is_open else SHUT_BGR, width, cv2.LINE_AA, SUBPIXEL_BITS)
        if is_open:
            centre = round(eye.iris[0] * fine), round(eye.iris[1] * fine)
            for radius_px in (eye.iris_radius_px, width / 2):
                cv2.circle(image, centre, round(radius_px * fine), IRIS_BGR, width, cv2.LINE_AA, SUBPIXEL_BITS)
    return image
