"""An XDG autostart entry."""

import re
from pathlib import Path

from platformdirs import user_config_path

from gazectl.common.files import write_whole

ENTRY = """[Desktop Entry]
Type=Application
Name=gazectl
Comment=Run this computer with your eyes
Icon=gazectl
TryExec={program}
Exec={command}
Terminal=false
"""
DISABLED = re.compile(r"^(Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)", re.MULTILINE)


def add(command: list[str], environment: dict[str, str]) -> None:
    prefix = ["env", *(f"{name}={value}" for name, value in environment.items())] if environment else []
    line = " ".join(map(_quoted, prefix + command))
    write_whole(_file(), ENTRY.format(program=_value(command[0]), command=_value(line)).encode())


def remove() -> None:
    _file().unlink(missing_ok=True)


def enabled_program() -> Path | None:
    entry = _file().read_text(encoding="utf-8", errors="replace") if _file().exists() else ""
    program = re.search(r"^TryExec\s*=\s*(.*)$", entry, re.MULTILINE)
    return Path(program[1].replace("\\\\", "\\")) if program and not DISABLED.search(entry) else None


def _file() -> Path:
    return user_config_path() / "autostart" / "gazectl.desktop"


def _quoted(argument: str) -> str:
    """The Desktop Entry Specification's quoting, which is not the shell's."""
    if re.fullmatch(r"[\w./=-]+", argument):
        return argument
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'


def _value(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", "\\n")
