"""Put the three general networks and their licence into the package at build time, and compile the translations.

The networks come from Google's mediapipe wheel, which gazectl does not depend on: it would pull in 900 MB.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WHEEL = "mediapipe==0.10.21"
LICENCE = "mediapipe-0.10.21.dist-info/LICENSE"
SHA256 = {
    "face_detection/face_detection_short_range.tflite": (
        "bbff11cebd1eb27a1e004cae0b0e63ec8c551cbf34a4451148b4908b8db3eca8"
    ),
    "face_landmark/face_landmark.tflite": "1055cb9d4a9ca8b8c688902a3a5194311138ba256bcc94e336d8373a5f30c814",
    "iris_landmark/iris_landmark.tflite": "d1744d2a09c25f501d39eba4faff47e53ecca8852c5ce19bce8eeac39357521f",
}


def wrong_or_missing(folder: Path) -> list[str]:
    files = {folder / PurePosixPath(member).name: digest for member, digest in SHA256.items()}
    return [
        file.name
        for file, digest in files.items()
        if not file.exists() or hashlib.sha256(file.read_bytes()).hexdigest() != digest
    ]


def download(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # The outer install's constraints and hash checking are not meant for this wheel.
        no_constraints = Path(scratch, "constraints.txt")
        no_constraints.touch()
        environment = os.environ | {"PIP_CONSTRAINT": str(no_constraints), "PIP_REQUIRE_HASHES": "0"}
        any_machine = ["--only-binary=:all:", "--python-version=3.11", "--platform=manylinux_2_28_x86_64"]
        command = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", *any_machine, "-d", scratch, WHEEL]
        subprocess.run(command, env=environment, check=True)
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            for member in [LICENCE, *(f"mediapipe/modules/{name}" for name in SHA256)]:
                (folder / PurePosixPath(member).name).write_bytes(wheel.read(member))


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for file in Path(self.root, "gazectl", "locale").rglob("*.po"):
            with file.open("rb") as catalogue, file.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(catalogue))
        folder = Path(self.root, "gazectl", "vision", "networks")
        if wrong_or_missing(folder) or not (folder / "LICENSE").exists():
            download(folder)
        if wrong := wrong_or_missing(folder):
            raise RuntimeError(f"{WHEEL} holds other networks than expected: {', '.join(wrong)}")
