"""Work whatever is playing, through MPRIS, and the volume."""

import contextlib
import shutil

from gazectl.actions.messages.output import MediaRequest
from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.bus import DBUS, Bus, Service
from gazectl.desktop.system import programs

PREFIX = "org.mpris.MediaPlayer2."
SKIP_US = 10_000_000
# A bare window manager does nothing with the volume keys.
MIXERS: dict[tuple[str, ...], dict[MediaRequest, str]] = {
    ("wpctl",): {
        "volume_up": "set-volume --limit 1 @DEFAULT_AUDIO_SINK@ 10%+",
        "volume_down": "set-volume @DEFAULT_AUDIO_SINK@ 10%-",
        "mute": "set-mute @DEFAULT_AUDIO_SINK@ toggle",
    },
    ("amixer", "-M", "sset", "Master"): {"volume_up": "10%+", "volume_down": "10%-", "mute": "toggle"},
}


class Players:
    def __init__(self) -> None:
        self._last = ""

    def perform(self, request: MediaRequest) -> bool:
        """False if it is left to a key."""
        for mixer, commands in MIXERS.items():
            if request in commands and shutil.which(mixer[0]):
                with contextlib.suppress(DesktopError):
                    programs.run([*mixer, *commands[request].split()])
                    return True
        with contextlib.suppress(DesktopError), Bus() as bus:
            return (player := self._meant(bus)) is not None and _tell(bus, player, request)
        return False

    def _meant(self, bus: Bus) -> Service | None:
        """One that plays; else the one that was last worked, so that a pause is undone where it was made."""
        statuses = {player: _status(bus, player) for player in _players(bus)}
        ranked = sorted(
            statuses, key=lambda p: (statuses[p] != "Playing", p.name != self._last, statuses[p] != "Paused")
        )
        self._last = ranked[0].name if ranked else ""
        return ranked[0] if ranked else None


def pause() -> None:
    refused = []
    with Bus() as bus:
        for player in _players(bus):
            try:
                # Some players take Pause for a toggle, so one that is not playing is left alone.
                if bus.get(player, "PlaybackStatus") == "Playing":
                    bus.call(player, "Pause")
            except DesktopError:
                refused.append(player.name.removeprefix(PREFIX))
    if refused:
        raise DesktopError(_("{refused} could not be paused: restart that player", refused=", ".join(refused)))


def _players(bus: Bus) -> list[Service]:
    names = [name for name in bus.call(DBUS, "ListNames")[0] if name.startswith(PREFIX)]
    return [Service(name, "/org/mpris/MediaPlayer2", PREFIX + "Player") for name in names]


def _status(bus: Bus, player: Service) -> str:
    with contextlib.suppress(DesktopError):
        return str(bus.get(player, "PlaybackStatus"))
    return ""


def _tell(bus: Bus, player: Service, request: MediaRequest) -> bool:
    window = player.speaking(PREFIX.rstrip("."))
    if request == "play_pause":
        bus.call(player, "PlayPause")
    elif request in ("skip_forward", "skip_back") and bus.get(player, "CanSeek"):
        bus.call(player, "Seek", "x", SKIP_US if request == "skip_forward" else -SKIP_US)
    elif request == "full_screen" and bus.get(window, "CanSetFullscreen"):
        bus.set(window, "Fullscreen", "b", not bus.get(window, "Fullscreen"))
    else:
        return False
    return True


perform = Players().perform
