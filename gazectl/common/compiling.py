"""Telling of the wait for the compiler. Each function that is not in the cache is one record in this log."""

import contextlib
import logging
from collections.abc import Callable, Iterator

from gazectl.common.i18n import N_

WORDS = N_("Preparing gazectl for this computer. That takes up to a minute, and only once")

compiler_log = logging.getLogger("gazectl.compiler")


class _Counter(logging.Handler):
    def __init__(self, step: Callable[[int], object]) -> None:
        super().__init__()
        self._step, self._count = step, 0

    def emit(self, record: logging.LogRecord) -> None:
        self._count += 1
        self._step(self._count)


@contextlib.contextmanager
def following_the_compiler(step: Callable[[int], object]) -> Iterator[None]:
    """`step` gets the number of each function, from 1, on the thread that is about to compile it."""
    compiler_log.setLevel(logging.DEBUG)
    compiler_log.propagate = False
    compiler_log.addHandler(counter := _Counter(step))
    try:
        yield
    finally:
        compiler_log.removeHandler(counter)
