"""What is wrong just now. Each is logged once, shown until it is over, and never ends the daemon."""

import contextlib
import logging
import math
import threading
import time
from collections.abc import Iterator

from gazectl.common.i18n import _
from gazectl.daemon.errors import EXPECTED, one_line

log = logging.getLogger(__name__)

MISHAP_SHOWN_S = 60.0


class Problems:
    """Safe from any thread."""

    def __init__(self) -> None:
        self._by_topic: dict[str, tuple[str, float]] = {}
        self._lock = threading.Lock()

    def set(self, topic: str, text: str | None, lasting_s: float = math.inf) -> None:
        """None when it is over. Any mishap in the same words ends with it."""
        with self._lock:
            if text and text not in (known for known, _ in self._by_topic.values()):
                log.warning("%s", text)
            before, _ = self._by_topic.get(topic, (text, 0.0))
            if before and before != text:
                self._by_topic.pop(before, None)
            if text:
                self._by_topic[topic] = text, time.monotonic() + lasting_s
            else:
                self._by_topic.pop(topic, None)

    def mishap(self, text: str) -> None:
        """Something that failed once, such as a command."""
        self.set(text, text, MISHAP_SHOWN_S)

    @contextlib.contextmanager
    def surviving(self, attempt: str) -> Iterator[None]:
        try:
            yield
        except EXPECTED as error:
            self.mishap(_("Could not {attempt}: {error}", attempt=attempt, error=one_line(error)))

    def current(self) -> tuple[str, ...]:
        with self._lock:
            now = time.monotonic()
            self._by_topic = {topic: entry for topic, entry in self._by_topic.items() if entry[1] > now}
            return tuple(dict.fromkeys(text for text, _ in self._by_topic.values()))
