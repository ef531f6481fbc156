"""The driver's other end."""

import pickle
import sys
import time
from pathlib import Path

from PySide6 import QtWidgets
from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from gazectl.actions.messages import output, queries, scene
from gazectl.desktop.controls import finder
from gazectl.desktop.desktop import Desktop, qt_arguments
from gazectl.desktop.display.compositing import OVERLAY_TURN
from gazectl.desktop.display.screens import current_screens, watch_screens
from gazectl.desktop.display.shade import Shade
from gazectl.ui.overlay.panes import Overlay

folder = Path(sys.argv[1])
application = QApplication(["driver", *qt_arguments()])
application.setQuitOnLastWindowClosed(False)
problems, answers, own = [], [], []
FOR_TESTS = (QtWidgets, finder, time)
shade = Shade()  # A click-through window over everything, as the overlay's are.
desktop = Desktop(folder, problems.append, lambda name: folder / f"{name}.wav")
desktop.screens = current_screens()
watch_screens(lambda screens: setattr(desktop, "screens", screens))
overlay = Overlay(desktop.screens, desktop.capture, turn=OVERLAY_TURN)


def answer():
    expression = sys.stdin.readline()
    if not expression:
        application.exit()
        return
    try:
        result = eval(expression, vars(output) | vars(queries) | vars(scene) | globals())
    except Exception as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
    sys.stdout.flush()


notifier = QSocketNotifier(0, QSocketNotifier.Type.Read)
notifier.activated.connect(answer)
application.exec()
