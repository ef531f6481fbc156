"""Read video files and pictures."""

import contextlib
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Self

import cv2
import numpy as np

from gazectl.common.i18n import _
from gazectl.desktop.camera import opencv
from gazectl.desktop.camera.frame import Frame, Image
from gazectl.desktop.errors import SourceError

# Assumed when a file states no believable rate. It only spaces frames that carry no time of their own.
USUAL_FPS = 30.0
MAX_BELIEVABLE_FPS = 500.0
MAX_MEGAPIXELS = 250
"""The finest phone cameras have 200. One such picture takes 750 MB."""
MAX_PICTURE_MB = 500


class VideoFile:
    """A video's frames, upright and in colour, each with its own time counted from the first."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        opencv.configure()
        # Given a name, FFmpeg would take "a:b.mp4" for a protocol and "%d" for a pattern.
        self._file = _open(self.path)
        if _stated_size(self._file) > self.path.stat().st_size:
            self._file.close()
            raise SourceError(_("{path} is cut off: copy or record it again", path=self.path))
        self._file.seek(0)
        if cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            self._capture = cv2.VideoCapture(self._file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
        else:  # The macOS app has the system's decoders instead.
            self._capture = cv2.VideoCapture(str(self.path.absolute()))
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        if not self._capture.grab():
            self.close()
            raise SourceError(
                _("{path} is not a video, or is damaged or cut off: give a whole MP4, AVI or WebM", path=self.path)
            )
        stated_fps = self._capture.get(cv2.CAP_PROP_FPS)
        self.fps: float = stated_fps if 0 < stated_fps <= MAX_BELIEVABLE_FPS else USUAL_FPS
        self.frame_count: int = max(0, int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)))
        """As the file states or implies it, for progress; 0 when unknown."""

    def __iter__(self) -> Iterator[Frame]:
        first_ms = self._capture.get(cv2.CAP_PROP_POS_MSEC)
        t = 0.0
        while True:
            decoded, image = self._capture.retrieve()
            if not decoded:
                raise SourceError(_("{path} is damaged at {t:.1f} s: copy or record it again", path=self.path, t=t))
            yield Frame(image, t)
            if not self._capture.grab():
                return
            stated_t = (self._capture.get(cv2.CAP_PROP_POS_MSEC) - first_ms) / 1000
            t = stated_t if stated_t > t else t + 1 / self.fps

    def close(self) -> None:
        self._capture.release()
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def read_picture(path: Path | str) -> Image:
    """A still picture, upright and in colour."""
    opencv.configure()
    with _open(Path(path)) as file:
        if file.seek(0, os.SEEK_END) > MAX_PICTURE_MB * 1_000_000:
            raise SourceError(
                _("{path} is too large for a picture: the limit is {limit} MB", path=path, limit=MAX_PICTURE_MB)
            )
        image = None
        if size_px := _picture_size_px(file):
            width, height = size_px
            if width * height > MAX_MEGAPIXELS * 1_000_000:
                raise SourceError(
                    _(
                        "{path} is too large, at {width}×{height}: the limit is {limit} megapixels",
                        path=path,
                        width=width,
                        height=height,
                        limit=MAX_MEGAPIXELS,
                    )
                )
            file.seek(0)
            with contextlib.suppress(cv2.error):
                image = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR)
    if image is None:
        raise SourceError(_("{path} is not a picture, or is damaged or cut off: give a whole JPEG or PNG", path=path))
    return image


def _picture_size_px(file: BinaryIO) -> tuple[int, int] | None:
    """From its header, since OpenCV tells only by decoding it all."""
    import PIL.Image

    PIL.Image.MAX_IMAGE_PIXELS = None  # Its own limit is below a phone's picture.
    with contextlib.suppress(OSError, ValueError), warnings.catch_warnings(action="ignore"):
        return PIL.Image.open(file).size
    return None


def _open(path: Path) -> BinaryIO:
    if path.is_fifo():  # Opening it would wait for a writer.
        raise SourceError(_("{path} is a pipe: save it to a file first", path=path))
    try:
        file = path.open("rb")
    except FileNotFoundError:
        raise SourceError(_("{path} does not exist: check its name and folder", path=path)) from None
    except OSError as error:
        raise SourceError(
            _("{path} cannot be read ({strerror}): give a file that you may open", path=path, strerror=error.strerror)
        ) from None
    if not file.peek(1):
        file.close()
        raise SourceError(_("{path} is empty: copy or record it again", path=path))
    return file


def _stated_size(file: BinaryIO) -> int:
    """How many bytes the container says it has, or 0.

    OpenCV ends a cut-off file as quietly as a whole one, and its frame count is a guess for trimmed or
    variable-rate video, so only the container can tell.
    """
    head = file.read(128)
    if head.startswith(b"RIFF"):
        size = int.from_bytes(head[4:8], "little")
        return 0 if size == 0xFFFFFFFF else size + 8
    if head.startswith(b"\x1aE\xdf\xa3") and (segment := head.find(b"\x18S\x80g\x01")) > 0:
        size = int.from_bytes(head[segment + 5 : segment + 12])
        return 0 if size == 2**56 - 1 else segment + 12 + size  # Live recorders leave the size open.
    end = 0
    while head[4:8] in (b"ftyp", b"free", b"wide", b"moov", b"moof", b"mdat"):
        size = int.from_bytes(head[8:16] if head[:4] == b"\0\0\0\1" else head[:4])
        end += size
        if size == 0 or end > file.seek(0, 2):
            break
        file.seek(end)
        head = file.read(16)
    return end
