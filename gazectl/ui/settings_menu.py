"""What the settings window offers. Every setting is picked from a few values, so nothing is typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from gazectl.actions.abilities import Abilities
from gazectl.actions.commands import CommandName, label_of
from gazectl.actions.output import Keys, RunProgram
from gazectl.actions.settings import POINTINGS, TRIGGERS, CameraSize, Settings, bindings_for, is_pattern


@dataclass(frozen=True, slots=True)
class Setting:
    key: str
    label: str
    value: object
    options: Mapping[object, str]

    @property
    def shown(self) -> str:
        """The settings file allows values that are not offered here."""
        if isinstance(self.value, Keys | RunProgram):
            return label_of(self.value)
        return self.options.get(self.value, str(self.value))


def _seconds(*values: float) -> dict[object, str]:
    return {value: f"{value:g} s" if value < 60 else f"{value / 60:g} min" for value in values}


_SWITCH: dict[object, str] = {True: "On", False: "Off"}
_SPEEDS: dict[object, str] = {value: f"{value:g}×" for value in (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0)}
_DELAYS = {None: "Never", **_seconds(10, 30, 60, 120, 300, 600, 1800)}
_COMMANDS: dict[object, str] = {"nothing": "Nothing"} | {name: label_of(name) for name in get_args(CommandName)}
_PURPOSES: dict[object, str] = {"everything": "Everything", "scrolling": "Scrolling only", "auto_off": "Auto-off only"}
_KNOCKS: dict[object, str] = {("blinks", "looks"): "Blinks or looks", ("blinks",): "Blinks", ("looks",): "Looks"}
_AUTO_OFF = {
    "pause_media": "Pause media",
    "dim": "Dim the screen",
    "display_off": "Display off",
    "lock": "Lock (needs a hand to undo)",
    "suspend": "Suspend (needs a hand to undo)",
    "command": "Run your command",
}


def sections(settings: Settings, abilities: Abilities) -> dict[str, list[Setting]]:
    def setting(key: str, label: str, options: Mapping[object, str]) -> Setting:
        return Setting(key, label, getattr(settings, key), options)

    bound = bindings_for(settings, abilities)
    triggers = [*TRIGGERS, *filter(is_pattern, settings.bindings)]
    return {
        "Pointing and scrolling": [
            setting("pointing", "Way to point", dict([("auto", "As measured"), *POINTINGS.items()])),
            setting("pointer_speed", "Pointer speed", _SPEEDS),
            setting("scroll_speed", "Scroll speed", _SPEEDS),
        ],
        "Triggers": [
            Setting(f"bindings.{name}", name.replace("_", " ").capitalize(), bound.get(name, "nothing"), _COMMANDS)
            for name in triggers
        ],
        "Timing": [
            setting("hold_s", "Held blink", {None: "As measured", **_seconds(0.5, 0.6, 0.7, 0.85, 1, 1.25, 1.5, 2)}),
            setting("dwell_s", "Dwell", _seconds(0.5, 0.7, 1, 1.25, 1.5, 2, 3)),
            setting("dwell_stays_armed", "Dwell always on", _SWITCH),
            setting("knock", "Knock", _KNOCKS),
        ],
        "Mark and sounds": [setting("gaze_mark", "Gaze mark", _SWITCH), setting("sounds", "Sounds", _SWITCH)],
        "Sleep and auto-off": [
            setting("sleepiness", "Watch for sleep", _SWITCH),
            *(
                Setting(f"auto_off.{name}", label, getattr(settings.auto_off, name), _DELAYS)
                for name, label in _AUTO_OFF.items()
                if name != "command" or settings.auto_off.run
            ),
            setting("hands_free", "Hold off the system's lock", _SWITCH),
        ],
        "Use and camera": [
            setting("want", "Use gazectl for", _PURPOSES),
            setting("camera", "Camera", {str(index): f"Number {index}" for index in range(4)}),
            setting("camera_size", "Picture size", {size: size.replace("x", "×") for size in get_args(CameraSize)}),
        ],
    }
