"""The work behind the profiles window. Each call returns what to tell the user."""

from collections.abc import Callable
from pathlib import Path

from gazectl.calibration.profiles.summary import in_words, summary
from gazectl.common.i18n import _
from gazectl.daemon.errors import EXPECTED, one_line
from gazectl.daemon.worker.profile.preferences import delete_profile, open_store, rename_profile
from gazectl.ui.status import Send


def _told(work: Callable[[], str | None]) -> str:
    try:
        return work() or ""
    except EXPECTED as error:
        return one_line(error)


class ProfileEditor:
    def __init__(self, send: Send) -> None:
        self._send = send

    def describe(self, name: str) -> str:
        return _told(lambda: "\n".join(map(": ".join, in_words(summary(open_store(), name)).items())))

    def use(self, name: str) -> str:
        self._send("use-profile", name)
        return ""

    def rename(self, old: str, new: str) -> str:
        def work() -> None:
            name = rename_profile(old, new)
            if open_store().in_use() == name:
                self.use(name)

        return _told(work)

    def delete(self, name: str) -> str:
        return _told(lambda: delete_profile(name))

    def export(self, name: str, file: Path) -> str:
        done = _("Wrote {file}. It holds eye images: share it as carefully as a photograph.", file=file)
        return _told(lambda: open_store().export(name, file)) or done

    def import_(self, file: Path) -> str:
        return _told(lambda: _("Imported {name}.", name=open_store().import_(file)))
