"""What the Phrases window does to the phrases."""

import subprocess
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gazectl.common.i18n import _
from gazectl.common.own_command import printed_text, run_own
from gazectl.daemon.worker.talking import TalkingService
from gazectl.text.phrases.pages import Pages

TRANSFER_WITHIN_S = 300.0


class PhraseEditor:
    def __init__(self, talking: TalkingService, post: Callable[[Callable[[], None]], None]) -> None:
        """`post` runs a job on Qt's thread."""
        self._talking, self._post = talking, post

    @property
    def pictures(self) -> Path:
        return self._talking.store.pictures

    def pages(self) -> Pages:
        return self._talking.store.pages()

    def change(self, changed: Callable[[Pages], Pages]) -> None:
        self._talking.store.change(changed)
        self._talking.load_phrases()

    def import_(self, file: Path, done: Callable[[str], None]) -> None:
        self._start(done, "import", str(file.absolute()))

    def export(self, file: Path, done: Callable[[str], None]) -> None:
        """The file dialog has already asked before replacing a file."""
        self._start(done, "export", "--force", str(file.absolute()))

    def _start(self, done: Callable[[str], None], *arguments: str) -> None:
        """In another process, so that no stranger's file can stall or crash the one that the user depends on."""
        arguments = "phrases", *arguments, f"--language={self._talking.store.language}"
        threading.Thread(target=lambda: self._post(partial(done, _report_of(arguments))), daemon=True).start()


def _report_of(arguments: tuple[str, ...]) -> str:
    if_silent = _("It failed, and nothing has changed")
    try:
        return printed_text(run_own(*arguments, within_s=TRANSFER_WITHIN_S, if_silent=if_silent))
    except subprocess.TimeoutExpired:
        return _("It took too long, and was stopped: try a file with fewer boards")
    except OSError as error:
        return str(error)
