"""The profiles on disk: a file each, its last good copy, its lessons, and a record of which was used where."""

import contextlib
import itertools
import logging
import re
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import filelock
import msgspec

from gazectl.calibration.profiles import archive
from gazectl.calibration.profiles.archive import NewerFormatError, ProfileError
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.profile import Profile
from gazectl.common.files import DRAFT, replacing, write_whole
from gazectl.common.i18n import _
from gazectl.common.names import name_key, normal_name

log = logging.getLogger(__name__)

SUFFIX = ".gazeprofile"
FIRST_NAME = "default"
MAX_NAME_LENGTH = 50
"""In characters: at four bytes each, the longest file name still fits."""
_LAST_GOOD = ".last-good"
_LESSONS = ".lessons"
"""A file of their own, since they are saved often and must never put the calibration at risk."""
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
        return sorted((normal_name(path.stem) for path in self.folder.glob(f"*{SUFFIX}")), key=name_key)

    def find(self, name: str) -> str | None:
        """The stored spelling."""
        return next((known for known in self.names() if name_key(known) == name_key(name)), None)

    def known(self, name: str) -> str:
        if found := self.find(name):
            return found
        others = (
            _("there is {names}", names=", ".join(self.names()))
            if self.names()
            else _("make one with `gazectl calibrate`")
        )
        raise ProfileError(_("No profile is named {name}: {others}", name=repr(name), others=others))

    def path(self, name: str) -> Path:
        return self.folder / f"{self.find(name) or checked_name(name)}{SUFFIX}"

    def load(self, name: str, try_out: bool = True) -> Profile:
        """The profile, or its last good copy if it is damaged. Trying its models out may first have to compile them."""
        path = self.path(self.known(name))
        try:
            profile = archive.read(path, try_out)[1]
        except NewerFormatError:
            raise
        except (ProfileError, OSError) as error:
            try:
                profile = archive.read(path.with_suffix(_LAST_GOOD), try_out)[1]
            except (ProfileError, OSError):
                raise error from None
            log.warning("Using the last good copy, because %s", error)
        return _with_lessons(profile, path.with_suffix(_LESSONS))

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
                archive.write(file, path.stem, profile, with_lessons=False)
            if not had_good_copy:
                _copy(path, path.with_suffix(_LAST_GOOD))
            self.save_lessons(path.stem, profile)
            return path.stem

    def save_lessons(self, name: str, profile: Profile) -> None:
        """Nothing is kept for a profile that has since been renamed or deleted."""
        from gazectl.calibration.profiles.stored_lessons import encode_lessons

        with self._changing():
            if not self.find(name):
                return
            if profile.eye_model.lessons.looks:
                write_whole(self.path(name).with_suffix(_LESSONS), encode_lessons(profile.eye_model))
            else:
                self.forget(name)

    def forget(self, name: str) -> None:
        """Drops its lessons and keeps its calibration."""
        with self._changing():
            self.path(self.known(name)).with_suffix(_LESSONS).unlink(missing_ok=True)

    def in_use(self) -> str | None:
        return next((use.name for use in self._uses()), None)

    def use(self, name: str, setup: Hardware | None = None) -> None:
        """Without a setup, it will be chosen at the next start whatever that finds."""
        with self._changing():
            latest = _Use(self.known(name), setup)
            self._record([latest, *(use for use in self._uses() if use.setup and use != latest)][:_REMEMBERED_USES])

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
        return self.free_name()

    def free_name(self) -> str:
        numbered = (f"profile {number}" for number in itertools.count(2))
        return next(name for name in itertools.chain([FIRST_NAME], numbered) if not self.find(name))

    @contextlib.contextmanager
    def renaming(self, old: str, new: str) -> Iterator[str]:
        """All or nothing: the old name comes back if the block fails. Gives the new name as stored."""
        with self._changing(), contextlib.ExitStack() as undo:
            old, new = self.known(old), checked_name(new)
            if self.find(new) not in (None, old):
                raise ProfileError(_("There is already a profile named {new}: choose another name", new=repr(new)))
            # The record is all that needs room on the disk. It goes first, and is right for either name.
            names = {old: (old, new)}
            self._record([_Use(name, use.setup) for use in self._uses() for name in names.get(use.name, [use.name])])
            undo.callback(self._tidy_record)
            source, target = self.path(old), self.folder / f"{new}{SUFFIX}"
            for suffix in (SUFFIX, _LAST_GOOD, _LESSONS):
                if (file := source.with_suffix(suffix)).exists():
                    renamed = file.replace(target.with_suffix(suffix))
                    undo.callback(renamed.replace, file)
            yield new
            undo.pop_all()
            self._tidy_record()

    def delete(self, name: str) -> None:
        with self._changing():
            name = self.known(name)
            if name == self.in_use():
                raise ProfileError(
                    _("{name} is in use: first choose another with `gazectl profile use`", name=repr(name))
                )
            path = self.path(name)
            for suffix in (_LESSONS, _LAST_GOOD):
                path.with_suffix(suffix).unlink(missing_ok=True)
            path.unlink()
            self._tidy_record()

    def export(self, name: str, file: Path) -> None:
        profile = self.load(name, try_out=False)
        try:
            with replacing(file) as stream:
                archive.write(stream, self.known(name), profile)
        except OSError as error:  # It would name the draft, which the user has never heard of.
            raise ProfileError(
                _("{file} cannot be written ({strerror}): choose another place", file=file, strerror=error.strerror)
            ) from error

    def import_(self, file: Path, name: str | None = None) -> str:
        """Returns its name. It replaces no profile, and is not put to use."""
        exported_as, profile = archive.read(file)
        name = checked_name(name or exported_as)
        with self._changing():
            if self.find(name):
                raise ProfileError(
                    _("There is already a profile named {name}: import it with `--name OTHER`", name=repr(name))
                )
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

    def _tidy_record(self) -> None:
        """Names that no profile has are passed over in reading, so this may fail."""
        with contextlib.suppress(OSError):
            self._record(self._uses())

    def _record(self, uses: list[_Use]) -> None:
        write_whole(self.folder / "used.json", msgspec.json.encode(uses))


def checked_name(name: str) -> str:
    """A name that every platform takes for a file, so that a profile can move between them."""
    name = normal_name(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise ProfileError(_("A profile's name takes 1 to {limit} characters", limit=MAX_NAME_LENGTH))
    if _UNFIT_FOR_A_FILE.search(name):
        raise ProfileError(
            _('{name} cannot name a profile: leave out <>:"/\\|?*, control characters and a first dot', name=repr(name))
        )
    if _RESERVED_ON_WINDOWS.fullmatch(name):
        raise ProfileError(
            _("{name} cannot name a profile, since Windows reserves it: choose another name", name=repr(name))
        )
    return name


def _with_lessons(profile: Profile, file: Path) -> Profile:
    from gazectl.calibration.profiles.stored_lessons import with_lessons

    try:
        return replace(profile, eye_model=with_lessons(profile.eye_model, file.read_bytes()))
    except FileNotFoundError:
        return profile
    except (ValueError, OSError) as error:
        log.warning("Going on from the calibration alone, since %s does not open: %s", file, error)
        return profile


def _misfit(made_for: Hardware | None, now: Hardware) -> int:
    if not made_for:
        return 1
    if not made_for.change_to(now):
        return 0
    return 2 if made_for.camera == now.camera else 3


def _copy(source: Path, target: Path) -> None:
    with source.open("rb") as original, replacing(target) as copy:
        shutil.copyfileobj(original, copy)
