import contextlib
import csv
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gazectl.cli.options import method_option, profile_option
from gazectl.common.i18n import _

if TYPE_CHECKING:
    from gazectl.vision.face import Eye, Face

EYE_COLUMNS = ["openness", "iris_x", "iris_y", *(f"{point}_{axis}" for point in range(16) for axis in "xy")]
FACE_COLUMNS = ["confidence", "gaze_x", "gaze_y", "look_x", "look_y", "yaw_deg", "pitch_deg", "roll_deg"]
COLUMNS = [
    *("file", "frame", "t", "face"),
    *FACE_COLUMNS,
    *(f"{side}_{column}" for side in ("left", "right") for column in EYE_COLUMNS),
]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--draw",
    metavar="OUT",
    type=click.Path(path_type=Path),
    help="Also write the picture or video with the eyes drawn in. For several files, OUT is a folder.",
)
@method_option
@profile_option
def command(files: tuple[Path, ...], draw: Path | None, method: str | None, profile: str | None) -> None:
    """Measure the eyes in pictures or videos. Prints a CSV row for each frame."""
    from gazectl.cli.footage import Drawing, Footage
    from gazectl.daemon.sources.watcher import tracker_for
    from gazectl.daemon.worker.profile.preferences import open_profile

    outputs = _outputs(files, draw)
    tracker = tracker_for(open_profile(profile), method)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    rows = csv.writer(sys.stdout, lineterminator="\n")
    for place, (file, output) in enumerate(zip(files, outputs, strict=True)):
        with contextlib.ExitStack() as stack:
            footage = stack.enter_context(Footage(file))
            drawing = stack.enter_context(Drawing(output, footage.fps)) if output else None
            if place == 0:
                rows.writerow(COLUMNS)
            tracker.reset()
            for number, frame in enumerate(footage):
                face = tracker.track(frame.image, frame.t)
                rows.writerow([_as_text(file), number, f"{frame.t:.3f}", int(face is not None), *_cells(face)])
                if drawing:
                    drawing.add(frame, face)


def _outputs(files: tuple[Path, ...], draw: Path | None) -> list[Path] | list[None]:
    if draw is None:
        return [None] * len(files)
    outputs = [draw / file.name for file in files] if len(files) > 1 or draw.is_dir() else [draw]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise ValueError(
            _("Two of the files have the same name, so one drawing would replace the other: draw them apart")
        )
    for output in outputs:
        if output.exists() and any(file.exists() and file.samefile(output) for file in files):
            raise ValueError(
                _("Drawing to {output} would overwrite the original: choose another name or folder", output=output)
            )
    outputs[0].parent.mkdir(parents=True, exist_ok=True)
    return outputs


def _as_text(file: Path) -> str:
    """The same path, in a form that no spreadsheet takes for a formula."""
    return f"./{file}" if str(file).startswith(FORMULA_STARTS) else str(file)


def _cells(face: "Face | None") -> list[str]:
    if face is None:
        return [""] * (len(FACE_COLUMNS) + 2 * len(EYE_COLUMNS))
    unknown, head = (None, None), face.head
    numbers = (
        face.confidence,
        *(face.gaze or unknown),
        *(face.look or unknown),
        head.yaw_deg,
        head.pitch_deg,
        head.roll_deg,
    )
    return [*("" if n is None else f"{n:.4f}" for n in numbers), *_eye_cells(face.left), *_eye_cells(face.right)]


def _eye_cells(eye: "Eye | None") -> Iterator[str]:
    if eye is None:
        yield from [""] * len(EYE_COLUMNS)
    else:
        yield f"{eye.openness:.3f}"
        yield from (f"{pixels:.2f}" for pixels in (*eye.iris, *eye.contour.ravel()))
