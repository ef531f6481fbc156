"""Have Qt's thread do something, from another."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QTimer

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError

_Result = TypeVar("_Result")


def on_qts_thread(work: Callable[[], _Result], timeout_s: float) -> _Result:
    if not (application := QCoreApplication.instance()):
        raise DesktopError(_("There is no display: start gazectl from the desktop"))
    done: Future[_Result] = Future()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    QTimer.singleShot(0, application, run)
    return done.result(timeout_s)
