import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from gazectl.cli.tour import TourFrame

REPAINT_MS = 40
LINGER_S = 3.0


@click.command()
@click.option("--no-window", is_flag=True, help="Only print what happens, as it does without a display.")
def command(no_window: bool) -> None:
    """Watch a drawn user calibrate, click, scroll and write. It needs no camera and leaves your pointer alone."""
    from gazectl.desktop.desktop import qt_arguments
    from gazectl.desktop.errors import DesktopError

    try:
        arguments = None if no_window else qt_arguments()
    except DesktopError:
        arguments = None
    if arguments is None:
        for _ in _narrated():
            pass
    else:
        _play_in_window(arguments)


def _narrated() -> Iterator["TourFrame"]:
    from gazectl.cli.tour import play

    told = 0
    for frame in play():
        for line in frame.story[told:]:
            click.echo(line)
        told = len(frame.story)
        yield frame


def _play_in_window(qt_arguments: list[str]) -> None:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from gazectl.ui.demo_window import DemoWindow

    application = QApplication(["gazectl", *qt_arguments])
    window, closed = DemoWindow(), threading.Event()
    newest: list[TourFrame] = []

    def play() -> None:
        due_t = time.monotonic()
        for frame in _narrated():
            newest[:] = [frame]
            due_t = max(due_t + frame.seconds / frame.speed, time.monotonic())
            if closed.wait(due_t - time.monotonic()):
                return
        closed.wait(LINGER_S)

    def repaint() -> None:
        if playing.done():
            application.quit()
        elif newest:
            frame = newest.pop()
            window.show_scene(frame.page, frame.camera, frame.story, frame.speed)

    signal.signal(signal.SIGINT, lambda *_: application.quit())
    with ThreadPoolExecutor(1) as executor:
        playing = executor.submit(play)
        timer = QTimer(interval=REPAINT_MS)
        timer.timeout.connect(repaint)
        timer.start()
        window.show()
        application.exec()
        closed.set()
        playing.result()
