"""The form in Qt. It prints the name of each control that is used, and the place of each that it is asked for."""

import sys

from PySide6 import QtWidgets as w
from PySide6.QtCore import QSocketNotifier, QTimer

COLOURS = ["red", "green", "blue"]


def say(*words):
    print(*words, flush=True)


def button(name, kind=w.QPushButton):
    widgets[name] = kind(name)
    widgets[name].clicked.connect(lambda: say(name))
    return widgets[name]


def tell_place():
    name = sys.stdin.readline().strip()
    if not name:
        sys.exit()
    if name in ("text", "clipboard"):
        text = widgets["name"].text() if name == "text" else application.clipboard().text()
        return say(name, *map(ord, text), 0)
    if name == "focus":
        widgets["name"].clear()
        widgets["name"].setFocus()
        return say(name, 0)
    if name == "file":
        widget, rect = window.menuBar(), window.menuBar().actionGeometry(menu.menuAction())
    elif name in actions:
        widget, rect = menu, menu.actionGeometry(actions[name])
    elif name in COLOURS:
        widget, rect = colour.view().viewport(), colour.view().visualRect(colour.model().index(COLOURS.index(name), 0))
    else:
        widget, rect = widgets[name], widgets[name].rect()
    place = widget.mapToGlobal(rect.center()) * window.devicePixelRatio()
    return say(name, place.x(), place.y())


application = w.QApplication(["form"])
window = w.QMainWindow(windowTitle="qt form")
menu = window.menuBar().addMenu("File")
actions = {name: menu.addAction(name, lambda name=name: say(name)) for name in ("open", "quit")}
colour = w.QComboBox()
colour.addItems(COLOURS)
colour.textActivated.connect(say)
widgets = {"colour": colour, "name": w.QLineEdit(), "secret": w.QLineEdit(echoMode=w.QLineEdit.Password)}
rows = w.QVBoxLayout(inside := w.QWidget())
for number in range(30):
    rows.addWidget(button(f"row{number}"))
scroller = w.QScrollArea(widgetResizable=True)
scroller.setWidget(inside)
scroller.setFixedHeight(100)
column = w.QVBoxLayout(centre := w.QWidget())
for part in (button("save"), colour, scroller, button("off"), widgets["name"], widgets["secret"]):
    column.addWidget(part)
column.addWidget(button("agree", w.QCheckBox))
widgets["off"].setEnabled(False)
window.setCentralWidget(centre)
window.show()
asked = QSocketNotifier(0, QSocketNotifier.Type.Read)
asked.activated.connect(tell_place)
waiting = QTimer(interval=20)
waiting.timeout.connect(lambda: window.isActiveWindow() and (waiting.stop(), say("shown")))
waiting.start()
application.exec()
