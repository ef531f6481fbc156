"""A launch agent, which launchd reads at the next login."""

import plistlib
from pathlib import Path
from xml.parsers.expat import ExpatError

from gazectl.common.files import write_whole

LABEL = "org.gazectl.gazectl"


def add(command: list[str], environment: dict[str, str]) -> None:
    agent = {
        "Label": LABEL,
        "ProgramArguments": command,
        "EnvironmentVariables": environment,
        "RunAtLoad": True,
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",  # Or launchd throttles it as background work.
    }
    write_whole(_file(), plistlib.dumps(agent))


def remove() -> None:
    _file().unlink(missing_ok=True)


def enabled_program() -> Path | None:
    try:
        agent = plistlib.loads(_file().read_bytes())
        return None if agent.get("Disabled") else Path(agent["ProgramArguments"][0])
    except (FileNotFoundError, ValueError, LookupError, ExpatError):
        return None


def _file() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
