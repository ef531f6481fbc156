"""A profile as one file: a zip of `profile.json`, the eye model and any lessons.

Nothing in it is unpacked to disk, or run.
"""

import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

import msgspec

from gazectl.calibration.profiles.limits import check_abilities, check_hardware
from gazectl.calibration.profiles.manifest import Manifest, Versioned
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.profiles.schema import loaded, stored
from gazectl.common.i18n import _

FORMAT = 2
MB = 1_000_000
MAX_FILE_BYTES = 20 * MB
MAX_UNPACKED_BYTES = 20 * MB
MAX_MANIFEST_BYTES = MB
MAX_MEMBERS = 100

_MANIFEST = "profile.json"
_EYE_MODEL = "eyes.msgpack"
_LESSONS = "lessons"
_OUTSIDE = re.compile(r"^/|\\|:|(^|/)\.\.(/|$)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, OverflowError, ValueError)


class ProfileError(ValueError):
    pass


class NewerFormatError(ProfileError):
    pass


def write(file: BinaryIO, name: str, profile: Profile, with_lessons: bool = True) -> None:
    from gazectl.calibration.profiles import stored_eyes, stored_lessons

    manifest = Manifest(FORMAT, name, stored(profile.abilities), stored(profile.setup))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        archive.writestr(_EYE_MODEL, stored_eyes.encode_eyes(profile.eye_model))
        if with_lessons and profile.eye_model.lessons.looks:
            archive.writestr(_LESSONS, stored_lessons.encode_lessons(profile.eye_model))


def read(path: Path, try_out: bool = True) -> tuple[str, Profile]:
    """The name that it was written under, and the profile. Trying its models out may first have to compile them."""
    from gazectl.calibration.profiles import stored_eyes, stored_lessons  # Late, so that a listing loads no tracker.

    if path.exists() and not path.is_file():
        raise ProfileError(_("{path} is not a file: give one made by `gazectl profile export`", path=path))
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ProfileError(
            _(
                "{path} is too large for a profile: the limit is {limit} MB",
                path=path,
                limit=MAX_FILE_BYTES // MB,
            )
        )
    try:
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
            _check_members(archive, path)
            manifest = _read_manifest(archive, path)
            abilities, setup = loaded(manifest.abilities), loaded(manifest.setup)
            check_abilities(abilities)
            if setup:
                check_hardware(setup)
            eye_model = stored_eyes.decode_eyes(_unpack(archive, _EYE_MODEL), try_out)
            if _LESSONS in archive.namelist():
                eye_model = stored_lessons.with_lessons(eye_model, _unpack(archive, _LESSONS))
        return manifest.name, Profile(eye_model, abilities, setup)
    except ProfileError:
        raise
    except _DAMAGE as error:
        raise ProfileError(
            _("{path} is damaged or is not a profile ({error}): export or calibrate again", path=path, error=error)
        ) from error


def _check_members(archive: zipfile.ZipFile, path: Path) -> None:
    members = archive.infolist()
    if len(members) > MAX_MEMBERS or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = _(
            "{size} MB in {parts} parts",
            size=MAX_UNPACKED_BYTES // MB,
            parts=MAX_MEMBERS,
        )
        raise ProfileError(
            _("{path} is too large for a profile once unpacked: the limit is {limit}", path=path, limit=limit)
        )
    for member in members:
        if _OUTSIDE.search(member.filename):
            raise ProfileError(
                _(
                    "{path} names a path outside its folder ({filename}): do not use it",
                    path=path,
                    filename=repr(member.filename),
                )
            )
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(_("unknown compression"))


def _unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size + 1)  # A plain read() inflates past the stated size.


def _read_manifest(archive: zipfile.ZipFile, path: Path) -> Manifest:
    if archive.getinfo(_MANIFEST).file_size > MAX_MANIFEST_BYTES:
        raise ValueError(_("{manifest} is too large", manifest=_MANIFEST))
    text = _unpack(archive, _MANIFEST)
    version = msgspec.json.decode(text, type=Versioned).format
    if version > FORMAT:
        raise NewerFormatError(
            _(
                "{path} has format {version}, from a newer gazectl: upgrade this one to open it",
                path=path,
                version=version,
            )
        )
    return msgspec.json.decode(text, type=Manifest)
