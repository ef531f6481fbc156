import contextlib
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import click

from gazectl.cli.options import method_option, profile_option, source_option
from gazectl.common.i18n import _
from gazectl.daemon import control
from gazectl.daemon.supervisor.link import Launch

FETCH_EVERY_S = 0.5


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seconds", type=click.FloatRange(0), default=60.0, help="How long to go on, unless Ctrl-C comes first.")
@click.option("--past", is_flag=True, help="Save the last minute or more that the running gazectl saw, and end.")
@source_option
@method_option
@profile_option
def command(
    file: Path, seconds: float, past: bool, source: str | None, method: str | None, profile: str | None
) -> None:
    """Save what the tracker sees as numbers, without pictures. `gazectl run --source FILE` replays them."""
    if file.exists():
        raise ValueError(_("{file} already exists: choose another name", file=file))
    launch = Launch(source=source, method=method, profile=profile)
    if past and launch != Launch():
        raise ValueError(_("--past saves what the running gazectl saw: leave out the other options"))
    if past or (launch == Launch() and control.is_running()):
        lines = _from_daemon(None if past else seconds)
    else:
        from gazectl.daemon.replay import trace_lines

        lines = trace_lines(launch, seconds)
    header, frames = next(lines), 0
    with file.open("x", encoding="utf-8") as stream, contextlib.suppress(KeyboardInterrupt):
        stream.write(header + "\n")
        if sys.stderr.isatty() and not past:
            click.echo(_("Recording for up to {seconds:g} s. Ctrl-C ends it.", seconds=seconds), err=True)
        for line in lines:
            stream.write(line + "\n")
            frames += 1
    click.echo(_("Wrote {frames} frames to {file}. It holds no pictures.", frames=frames, file=file), err=True)


def _from_daemon(seconds: float | None) -> Iterator[str]:
    """The header, then the frames of the coming seconds, or for None those just past."""
    after_t = time.monotonic()  # The daemon's clock is the same.
    part = control.ask("trace", "" if seconds is None else str(after_t))
    yield part["header"]
    if seconds is None:
        yield from part["lines"]
        return
    end_t = after_t + seconds
    while time.monotonic() < end_t:
        time.sleep(FETCH_EVERY_S)
        part = control.ask("trace", str(after_t))
        yield from part["lines"]
        after_t = max(after_t, part["t"] or after_t)
