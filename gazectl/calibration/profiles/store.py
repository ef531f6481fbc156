"""The profiles on disk: a file each, its last good copy, and a record of which was used where."""

import contextlib
import itertools
import logging
import re
import shutil
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import filelock
import msgspec

from gazectl.calibration.profiles import archive
from gazectl.calibration.profiles.archive import NewerFormatError, ProfileError
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.profile import Profile
from gazectl.common.files import DRAFT, replacing

log = logging.getLogger(__name__)

SUFFIX = ".gazeprofile"
FIRST_NAME = "default"
MAX_NAME_LENGTH = 50
"""In characters: at four bytes each, the longest file name still fits."""
_LAST_GOOD = ".last-good"
_REMEMBERED_USES = 100
_UNFIT_FOR_A_FILE = re.compile(r'[\x00-\x1f\x7f-\x9f\ud800-\udfff<>:"/\\|?*]|^\.')
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


class _Use(msgspec.Struct, frozen=True):
    name: str
    setup: Hardware | None
    """None: chosen by hand, for whatever camera and screens the next start finds."""


class ProfileStore:
    """Names match whatever their letter case. Every refusal is a ProfileError that names its cause."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = filelock.FileLock(folder / ".lock", mode=0o600)

    def names(self) -> list[str]:
        return sorted((_normal(path.stem) for path in self.folder.glob(f"*{SUFFIX}")), key=_key)

    def find(self, name: str) -> str | None:
        """The stored spelling."""
        return next((known for known in self.names() if _key(known) == _key(name)), None)

    def known(self, name: str) -> str:
        if found := self.find(name):
            return found
        others = f"there is {', '.join(self.names())}" if self.names() else "make one with `gazectl calibrate`"
        raise ProfileError(f"No profile is named {name!r}: {others}")

    def path(self, name: str) -> Path:
        return self.folder / f"{self.find(name) or checked_name(name)}{SUFFIX}"

    def load(self, name: str) -> Profile:
        """The profile, or its last good copy if it is damaged."""
        path = self.path(self.known(name))
        try:
            return archive.read(path)[1]
        except NewerFormatError:
            raise
        except (ProfileError, OSError) as error:
            with contextlib.suppress(ProfileError, OSError):
                profile = archive.read(path.with_suffix(_LAST_GOOD))[1]
                log.warning("Using the last good copy, because %s", error)
                return profile
            raise

    def save(self, name: str, profile: Profile) -> str:
        """Returns the stored spelling of the name."""
        with self._changing():
            path = self.path(name)
            try:
                archive.read(path)
            except NewerFormatError:
                raise
            except (ProfileError, OSError):
                had_good_copy = False
            else:
                had_good_copy = True
                _copy(path, path.with_suffix(_LAST_GOOD))
            with replacing(path) as file:
                archive.write(file, path.stem, profile)
            if not had_good_copy:
                _copy(path, path.with_suffix(_LAST_GOOD))
            return path.stem

    def in_use(self) -> str | None:
        return next((use.name for use in self._uses()), None)

    def use(self, name: str, setup: Hardware | None = None) -> None:
        """Without a setup, it will be chosen at the next start whatever that finds."""
        with self._changing():
            latest = _Use(self.known(name), setup)
            self._record([latest, *(use for use in self._uses() if use.setup and use != latest)])

    def choose(self, setup: Hardware) -> tuple[str, Profile] | None:
        """The profile last used with this camera and these screens, or else the nearest that opens."""
        uses = self._uses()
        used_here = [use.name for use in uses if not use.setup or use.setup == setup]
        others: list[tuple[str, Profile]] = []
        for name in dict.fromkeys([*used_here, *(use.name for use in uses), *self.names()]):
            try:
                profile = self.load(name)
            except (ProfileError, OSError) as error:
                log.warning("Passing over a profile: %s", error)
                continue
            if name in used_here:
                return name, profile
            others.append((name, profile))
        return min(others, key=lambda other: _misfit(other[1].setup, setup), default=None)

    def name_for(self, setup: Hardware, current: str | None) -> str:
        """Where a new calibration belongs: one for another camera or screen must not replace the current one."""
        with contextlib.suppress(ProfileError, OSError):
            if current and not ((made_for := self.load(current).setup) and made_for.change_to(setup)):
                return current
        numbered = (f"profile {number}" for number in itertools.count(2))
        return next(name for name in itertools.chain([FIRST_NAME], numbered) if not self.find(name))

    def rename(self, old: str, new: str) -> None:
        with self._changing():
            old, new = self.known(old), checked_name(new)
            if self.find(new) not in (None, old):
                raise ProfileError(f"There is already a profile named {new!r}: choose another name")
            uses, source, target = self._uses(), self.path(old), self.folder / f"{new}{SUFFIX}"
            source.rename(target)
            with contextlib.suppress(FileNotFoundError):
                source.with_suffix(_LAST_GOOD).replace(target.with_suffix(_LAST_GOOD))
            self._record([_Use(new, use.setup) if use.name == old else use for use in uses])

    def delete(self, name: str) -> None:
        with self._changing():
            name = self.known(name)
            if name == self.in_use():
                raise ProfileError(f"{name!r} is in use: first choose another with `gazectl profile use`")
            path = self.path(name)
            path.with_suffix(_LAST_GOOD).unlink(missing_ok=True)
            path.unlink()
            self._record(self._uses())

    def export(self, name: str, file: Path) -> None:
        profile = self.load(name)
        try:
            with replacing(file) as stream:
                archive.write(stream, self.known(name), profile)
        except OSError as error:  # It would name the draft, which the user has never heard of.
            raise ProfileError(f"{file} cannot be written ({error.strerror}): choose another place") from error

    def import_(self, file: Path, name: str | None = None) -> str:
        """Returns its name. It replaces no profile, and is not put to use."""
        exported_as, profile = archive.read(file)
        name = checked_name(name or exported_as)
        with self._changing():
            if self.find(name):
                raise ProfileError(f"There is already a profile named {name!r}: import it with `--name OTHER`")
            return self.save(name, profile)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.chmod(0o700)
        with self._lock:
            for draft in self.folder.glob(f"*{DRAFT}"):  # A killed save leaves eye images in these.
                draft.unlink()
            yield

    def _uses(self) -> list[_Use]:
        """The latest first."""
        try:
            uses = msgspec.json.decode((self.folder / "used.json").read_bytes(), type=list[_Use])
        except (OSError, ValueError):
            return []
        names = self.names()
        return [use for use in uses if use.name in names]

    def _record(self, uses: list[_Use]) -> None:
        with replacing(self.folder / "used.json") as file:
            file.write(msgspec.json.encode(uses[:_REMEMBERED_USES]))


def checked_name(name: str) -> str:
    """A name that every platform takes for a file, so that a profile can move between them."""
    name = _normal(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise ProfileError(f"A profile's name takes 1 to {MAX_NAME_LENGTH} characters")
    if _UNFIT_FOR_A_FILE.search(name):
        raise ProfileError(f'{name!r} cannot name a profile: leave out <>:"/\\|?*, control characters and a first dot')
    if _RESERVED_ON_WINDOWS.fullmatch(name):
        raise ProfileError(f"{name!r} cannot name a profile, since Windows reserves it: choose another name")
    return name


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())


def _key(name: str) -> str:
    return _normal(name).casefold()


def _misfit(made_for: Hardware | None, now: Hardware) -> int:
    if not made_for:
        return 1
    if not made_for.change_to(now):
        return 0
    return 2 if made_for.camera == now.camera else 3


def _copy(source: Path, target: Path) -> None:
    with source.open("rb") as original, replacing(target) as copy:
        shutil.copyfileobj(original, copy)
