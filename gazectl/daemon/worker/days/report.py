"""The last days as plots for the carer, and as a report for those who make gazectl."""

import csv
import io
import json
import platform
import zipfile
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from importlib import metadata
from pathlib import Path

import msgspec

from gazectl.common.files import replacing
from gazectl.common.i18n import _
from gazectl.daemon import doctor
from gazectl.daemon.worker.days.counts import Day
from gazectl.desktop.doctor.check import Check
from gazectl.ui.carer.days_panel import Plot

TRACE_S = 60.0


def plots_of(days: Mapping[date, Day]) -> list[Plot]:
    counts = days.values()
    return [
        Plot(_("Gaze error"), tuple(day.gaze_error for day in counts), ".1%", 0.08),
        Plot(_("Clicks at the first try"), tuple(day.first_try_share for day in counts), ".0%", 1),
        Plot(_("Offers ignored"), tuple(None if day == Day() else day.offers_ignored for day in counts), ".0f", 20),
        Plot(_("Words a minute"), tuple(day.words_a_minute for day in counts), ".1f", 10),
    ]


def save_report(
    folder: Path, days: Mapping[date, Day], checks: Sequence[Check], header: str, frames: Sequence[str]
) -> tuple[Path, str]:
    """The file, and all that it holds in words. `header` and `frames` are a trace's lines."""
    times = [json.loads(line)["t"] for line in frames]
    frames = [line for line, t in zip(frames, times, strict=True) if t >= times[-1] - TRACE_S]
    system = f"gazectl {metadata.version('gazectl')}, {platform.platform()}"
    # A home folder is mostly named after its owner.
    found = doctor.in_words(list(checks)).replace(str(Path.home()), "~")
    texts = {"days.csv": _as_csv(days), "checks.txt": f"{system}\n{found}\n"}
    path = folder / f"gazectl-report-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in {**texts, "trace.jsonl": "\n".join([header, *frames, ""])}.items():
            archive.writestr(name, text)
    trace = (
        _(
            "Numbers for the last minute's {frames} frames: the eyes' outlines, the head's pose and where on the "
            "screen the user looked, but not while they wrote or talked. Also their abilities and monitors.",
            frames=len(frames),
        )
        + "\n"
    )
    return path, "\n".join(f"{name}\n{text}" for name, text in {"trace.jsonl": trace, **texts}.items())


def _as_csv(days: Mapping[date, Day]) -> str:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(["date", *Day.__struct_fields__])
    for each, day in days.items():
        if day != Day():
            rows.writerow([each, *(round(number, 2) for number in msgspec.structs.astuple(day))])
    return text.getvalue()
