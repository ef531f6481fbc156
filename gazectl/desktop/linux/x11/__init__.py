"""The X server, which may be Xwayland."""

import contextlib
import os
from collections.abc import Iterator
from typing import Any

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError


def connect(name: str | None = None) -> Any:
    import Xlib.threaded  # noqa: F401  (It gives connections their locks.)
    from Xlib.display import Display
    from Xlib.error import DisplayError, xerror_class

    try:
        display = Display(name)
    except DisplayError as error:
        name = name or os.environ.get("DISPLAY", "")
        raise DesktopError(
            _("The display {name} cannot be opened: start gazectl from the desktop", name=repr(name))
        ) from error
    # python-xlib files RandR's errors under the core protocol's numbers, and then fails to read a BadValue.
    display.display.error_classes = dict(xerror_class)
    return display


@contextlib.contextmanager
def server() -> Iterator[tuple[Any, Any]]:
    """A connection for one errand, and its root window. At the end, the server has dealt with all that was sent."""
    with contextlib.closing(connect()) as display:
        yield display, display.screen().root
        display.sync()


def numbers(window: Any, name: str) -> list[int]:
    """A property's values; none if the window lacks it."""
    found = window.get_property(window.display.get_atom(name), 0, 0, 1 << 16)
    return list(found.value) if found else []


def title(window: Any) -> str:
    return bytes(numbers(window, "_NET_WM_NAME") or numbers(window, "WM_NAME")).decode(errors="replace")


def while_it_exists() -> contextlib.suppress:
    """Another program may destroy its window at any moment."""
    from Xlib.error import XError

    return contextlib.suppress(XError)
