"""A profile as one file: a zip of `profile.json` and the eye model. Nothing in it is unpacked to disk, or run."""

import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

import msgspec

from gazectl.actions.abilities import Abilities
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.limits import check_abilities, check_hardware
from gazectl.calibration.profiles.profile import Profile

FORMAT = 1
MB = 1_000_000
MAX_FILE_BYTES = 20 * MB
MAX_UNPACKED_BYTES = 20 * MB
MAX_MANIFEST_BYTES = MB
MAX_MEMBERS = 100

_MANIFEST = "profile.json"
_EYE_MODEL = "eyes.msgpack"
_OUTSIDE = re.compile(r"^/|\\|:|(^|/)\.\.(/|$)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, OverflowError, ValueError)


class ProfileError(ValueError):
    pass


class NewerFormatError(ProfileError):
    pass


class _Version(msgspec.Struct):
    format: int


class Manifest(_Version):
    name: str
    abilities: Abilities
    setup: Hardware | None


def write(file: BinaryIO, name: str, profile: Profile) -> None:
    manifest = Manifest(FORMAT, name, profile.abilities, profile.setup)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        archive.writestr(_EYE_MODEL, profile.eye_model.to_bytes())


def read(path: Path) -> tuple[str, Profile]:
    """The name that it was written under, and the profile."""
    from gazectl.vision.model import EyeModel  # Late, so that listing profiles need not load the tracker.

    if path.exists() and not path.is_file():
        raise ProfileError(f"{path} is not a file: give one made by `gazectl profile export`")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ProfileError(f"{path} is too large for a profile: the limit is {MAX_FILE_BYTES // MB} MB")
    try:
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
            _check_members(archive, path)
            manifest = _read_manifest(archive, path)
            eye_model = EyeModel.from_bytes(_unpack(archive, _EYE_MODEL))
        return manifest.name, Profile(eye_model, manifest.abilities, manifest.setup)
    except ProfileError:
        raise
    except _DAMAGE as error:
        raise ProfileError(f"{path} is damaged or is not a profile ({error}): export or calibrate again") from error


def _check_members(archive: zipfile.ZipFile, path: Path) -> None:
    members = archive.infolist()
    if len(members) > MAX_MEMBERS or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES // MB} MB in {MAX_MEMBERS} parts"
        raise ProfileError(f"{path} is too large for a profile once unpacked: the limit is {limit}")
    for member in members:
        if _OUTSIDE.search(member.filename):
            raise ProfileError(f"{path} names a path outside its folder ({member.filename!r}): do not use it")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("unknown compression")


def _unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size + 1)  # A plain read() inflates past the stated size.


def _read_manifest(archive: zipfile.ZipFile, path: Path) -> Manifest:
    if archive.getinfo(_MANIFEST).file_size > MAX_MANIFEST_BYTES:
        raise ValueError(f"{_MANIFEST} is too large")
    text = _unpack(archive, _MANIFEST)
    version = msgspec.json.decode(text, type=_Version).format
    if version > FORMAT:
        raise NewerFormatError(f"{path} has format {version}, from a newer gazectl: upgrade this one to open it")
    manifest = msgspec.json.decode(text, type=Manifest)
    check_abilities(manifest.abilities)
    if manifest.setup:
        check_hardware(manifest.setup)
    return manifest
