"""What the user chose. Each setting is declared here, once: the file's reader, its template and the menu follow."""

from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any, Literal, TypeVar, get_args

from gazectl.actions.config.commands import Command
from gazectl.actions.config.setting_kinds import (
    CommandTable,
    FreeText,
    KeyName,
    Number,
    OneOf,
    OnOff,
    ProgramLine,
    Section,
    SettingGroup,
    SomeOf,
    flattened,
)
from gazectl.common.i18n import N_
from gazectl.common.values import Value
from gazectl.vision.face import SIDES, MethodName, Side

CameraSize = Literal["640x480", "1280x720", "1920x1080"]
TrackerKind = Literal["camera", "pointer", "command"]
Purpose = Literal["everything", "scrolling", "auto_off"]
Pointing = Literal["gaze", "hybrid", "head", "joystick", "scan"]
KnockBy = Literal["blinks", "looks"]
Holder = TypeVar("Holder", bound=Any)

METHODS = get_args(MethodName)
POINTINGS = {
    "gaze": N_("Gaze and zoom"),
    "hybrid": N_("Gaze, then head"),
    "head": N_("Head"),
    "joystick": N_("Eye joystick"),
    "scan": N_("Scanning"),
}
SCAN_STEPS_S = (0.5, 0.65, 0.8, 1, 1.25, 1.6, 2, 3, 4.5)
NO_CAMERA = "none"
POOR_GAZE_ERROR = 0.10
"""Beyond this the first zoom no longer holds the target, nor a palette tile the gaze."""


POINTING, GESTURES, TIMING, SIGNALS, WRITING, SLEEP, USE = _MENU = (
    Section(N_("Pointing and scrolling"), "mouse-pointer-2"),
    Section(N_("Triggers"), "eye"),
    Section(N_("Timing"), "timer"),
    Section(N_("Display and sounds"), "sun-moon"),
    Section(N_("Writing and speech"), "message-circle"),
    Section(N_("Sleep and auto-off"), "moon"),
    Section(N_("Use and camera"), "webcam"),
)
SECTIONS = {str(section.name): section.icon for section in _MENU}
FILE = Section(None)

_CAMERAS = {None: N_("The one that shows a face"), "0": N_("Number 0"), "1": N_("Number 1")}
_CAMERAS |= {"2": N_("Number 2"), "3": N_("Number 3")}
_SPEED = Number(0.25, 4, "×", (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4))
_DELAY = Number(0, 86_400, " s", (10, 30, 60, 120, 300, 600, 1800), unset="never")


class AutoOff(Value):
    """Seconds from falling asleep or leaving until each action; None for never."""

    pause_media: float | None = SLEEP.setting(10.0, _DELAY, N_("Pause media"), N_("Pause whatever is playing."))
    dim: float | None = SLEEP.setting(None, _DELAY, N_("Dim the screen"), N_("It brightens when you are back."))
    display_off: float | None = SLEEP.setting(None, _DELAY, N_("Display off"), N_("It comes on when you are back."))
    lock: float | None = SLEEP.setting(
        None, _DELAY, N_("Lock (needs a hand to undo)"), N_("Lock the screen. It takes a hand to undo that.")
    )
    suspend: float | None = SLEEP.setting(
        None, _DELAY, N_("Suspend (needs a hand to undo)"), N_("Suspend the computer. It takes a hand to undo that.")
    )
    command: float | None = SLEEP.setting(None, _DELAY, N_("Run your command"), N_("Run the program named in `run`."))
    run: tuple[str, ...] = FILE.setting(
        (),
        ProgramLine(),
        N_("Your command"),
        N_('A program and its arguments, such as ["irsend", "SEND_ONCE", "tv", "KEY_POWER"].'),
    )


class Settings(Value):
    camera: str | None = USE.risky(
        None,
        FreeText(N_('the camera\'s number or part of its name, "auto" or "none"'), _CAMERAS),
        N_("Camera"),
        N_(
            'The camera\'s number, or part of its name. "auto" finds the one that shows a face. "none" is for a switch.'
        ),
    )
    tracker: TrackerKind = FILE.risky(
        "camera",
        OneOf({"camera": N_("The camera"), "pointer": N_("One that moves the pointer"), "command": N_("A command")}),
        N_("Eye tracker"),
        N_("What follows the eyes: gazectl's own camera, another tracker that moves the mouse pointer, or a command."),
    )
    tracker_command: tuple[str, ...] = FILE.risky(
        (), ProgramLine(), N_("Tracker's command"), N_("A program that prints a stream of gaze.")
    )
    camera_size: CameraSize = USE.risky(
        "640x480",
        OneOf({size: size.replace("x", "×") for size in get_args(CameraSize)}),
        N_("Picture size"),
        N_("A larger picture helps a distant face, and costs processor time."),
    )
    method: str | None = FILE.risky(
        None,
        OneOf({None: N_("As measured"), **{name: name for name in METHODS}}),
        N_("Lid method"),
        N_('How the lids are found. "auto" leaves it to the profile.'),
    )
    eye: Side | None = USE.risky(
        None,
        OneOf({None: N_("As measured"), "left": N_("Left only"), "right": N_("Right only")}),
        N_("Eye to use"),
        N_("The person's own left or right eye alone, for a squint or a patch."),
    )
    want: Purpose = USE.risky(
        "everything",
        OneOf({"everything": N_("Everything"), "scrolling": N_("Scrolling only"), "auto_off": N_("Auto-off only")}),
        N_("Use gazectl for"),
        N_("Less than everything takes away the pointer and the clicks."),
    )
    pointing: Pointing | Literal["auto"] = POINTING.setting(
        "auto",
        OneOf({"auto": N_("As measured"), **POINTINGS}),
        N_("Way to point"),
        N_('What moves the pointer. "auto" is what the wizard found best.'),
    )
    pointer_speed: float = POINTING.setting(
        1.0, _SPEED, N_("Pointer speed"), N_("For the head, the joystick and nudging.")
    )
    scroll_speed: float = POINTING.setting(1.0, _SPEED, N_("Scroll speed"), N_("How fast a page scrolls."))
    hold_s: float | None = TIMING.risky(
        None,
        Number(0.4, 3, " s", (0.5, 0.6, 0.7, 0.85, 1, 1.25, 1.5, 2), unset="auto"),
        N_("Held blink"),
        N_('Seconds that make a blink a held blink. "auto" is what the wizard measured.'),
    )
    dwell_s: float = TIMING.risky(
        1.0,
        Number(0.3, 5, " s", (0.5, 0.7, 1, 1.25, 1.5, 2, 3)),
        N_("Dwell"),
        N_("Seconds for which you rest your gaze on something to pick it."),
    )
    scan_s: float | None = TIMING.risky(
        None,
        Number(0.3, 10, " s", SCAN_STEPS_S, unset="auto"),
        N_("Scanning pace"),
        N_('Seconds for which each thing is lit. "auto" follows from the reaction time.'),
    )
    switch_key: str | None = FILE.risky(
        None, KeyName(), N_("Switch key"), N_('What a switch sends, such as "space", "mouse_middle" or "gamepad_1".')
    )
    step_key: str | None = FILE.risky(
        None, KeyName(), N_("Second switch"), N_("What a second switch sends. It steps a scan, and the first picks.")
    )
    hold_to_step: bool = TIMING.risky(
        False, OnOff(), N_("Hold to step"), N_("A scan steps while the switch is held. With one, letting go picks.")
    )
    press_s: float = TIMING.risky(
        0.0,
        Number(0, 3, " s", (0, 0.1, 0.2, 0.3, 0.5, 0.75, 1)),
        N_("Least press"),
        N_("Seconds for which a switch must be down to count."),
    )
    dwell_stays_armed: bool = TIMING.setting(
        False, OnOff(), N_("Dwell always on"), N_("Resting your gaze offers a click, even if you can hold a blink.")
    )
    confirm: bool = POINTING.setting(
        True, OnOff(), N_("Confirm clicks"), N_("A blink or other gesture only offers a click, and a look confirms it.")
    )
    knock: tuple[KnockBy, ...] = TIMING.risky(
        ("blinks", "looks"),
        SomeOf(
            get_args(KnockBy),
            {("blinks", "looks"): N_("Blinks or looks"), ("blinks",): N_("Blinks"), ("looks",): N_("Looks")},
        ),
        N_("Knock"),
        N_("The gestures that resume: two held blinks, or looks far left, right and left."),
    )
    theme: Literal["dark", "light", "contrast"] = SIGNALS.setting(
        "dark",
        OneOf({"dark": N_("Dark"), "light": N_("Light"), "contrast": N_("High contrast")}),
        N_("Theme"),
        N_("The colours of boards and windows."),
    )
    text_size: float = SIGNALS.setting(
        1.0,
        Number(0.75, 2, "×", (0.85, 1, 1.25, 1.5, 2)),
        N_("Text size"),
        N_("How large the words are, where they fit."),
    )
    edge_tabs: Literal["auto", "on", "off"] = POINTING.setting(
        "auto",
        OneOf({"auto": N_("Where needed"), "on": N_("Always"), "off": N_("Never")}),
        N_("Side tabs"),
        N_("Tabs that turn a page and open the palette, without a look past an edge."),
    )
    gaze_mark: bool = SIGNALS.setting(True, OnOff(), N_("Gaze mark"), N_("Show where you look at all times."))
    sounds: bool = SIGNALS.setting(
        True, OnOff(), N_("Sounds"), N_("Tones for each step. The attention call sounds regardless.")
    )
    language: str | None = WRITING.setting(
        None,
        OneOf({None: N_("The system's"), "en": "English", "de": "Deutsch", "fr": "Français", "es": "Español"}),
        N_("Language"),
        N_('Of all words on the screen, the keyboard and the voice. "auto" is the system\'s.'),
    )
    offer_keyboard: bool = WRITING.setting(
        True, OnOff(), N_("Offer the keyboard"), N_("Offer the keyboard after a click in a text field.")
    )
    automatic_capitals: bool = WRITING.setting(
        True, OnOff(), N_("Automatic capitals"), N_("The keyboard begins each sentence with a capital.")
    )
    automatic_spaces: bool = WRITING.setting(
        True, OnOff(), N_("Automatic spaces"), N_("The keyboard puts spaces after words and punctuation.")
    )
    speech_rate: float = WRITING.setting(
        1.0, Number(0.5, 2, "×", (0.5, 0.75, 0.9, 1, 1.25, 1.5, 2)), N_("Speech rate"), N_("How fast the voice speaks.")
    )
    spoken_cues: bool = WRITING.setting(
        False, OnOff(), N_("Spoken cues"), N_("While scanning, a quieter voice names each tile as it lights.")
    )
    voice: str | None = FILE.setting(
        None,
        FreeText(N_("part of a name from `gazectl say --list`")),
        N_("Voice"),
        N_('Part of a name from `gazectl say --list`. "auto" takes one that speaks the language.'),
    )
    speech_command: tuple[str, ...] = FILE.setting(
        (),
        ProgramLine(),
        N_("Speech command"),
        N_("A program that speaks its standard input, in place of the system's voice."),
    )
    sleepiness: bool = SLEEP.setting(
        True, OnOff(), N_("Watch for sleep"), N_("Warn when drowsy, and run the auto-off actions when asleep or away.")
    )
    hands_free: bool = SLEEP.setting(
        True,
        OnOff(),
        N_("Hold off the system's lock"),
        N_("Hold off the system's own idle lock and suspend, which take a hand to undo."),
    )
    bindings: Mapping[str, Command] = GESTURES.risky(
        {},
        CommandTable("trigger"),
        N_("Triggers"),
        N_("What each gesture does. These replace the defaults that suit the person's abilities."),
    )
    tiles: Mapping[str, Command] = FILE.setting(
        {},
        CommandTable("label"),
        N_("My tiles"),
        N_('Your own palette tiles, each a label and an action, such as: "Save" = { keys = "ctrl+s" }'),
    )
    auto_off: AutoOff = FILE.setting(
        AutoOff(),
        SettingGroup(AutoOff),
        N_("Auto-off"),
        N_("Seconds from falling asleep or leaving until each action."),
    )

    @property
    def watches_eyes(self) -> bool:
        return self.tracker != "camera" or self.camera != NO_CAMERA

    @property
    def one_switch_steps(self) -> bool:
        return self.hold_to_step and not self.step_key


DECLARATIONS = dict(flattened(Settings))
"""Every setting by its key, such as `dwell_s` or `auto_off.dim`."""
RISKY = tuple(key for key, declaration in DECLARATIONS.items() if declaration.risky)
"""Whatever decides if the palette can be opened and a tile picked. All else can be put right from there."""
TRIAL_S = 45.0
"""For the user to show that they can work with a change to one of those."""


def value_of(settings: Settings, key: str) -> Any:
    return attrgetter(key)(settings)


def changed(settings: Holder, key: str, value: Any) -> Holder:
    """A copy with one value replaced. Keys are such as `dwell_s`, `auto_off.dim` and `bindings.dwell`."""
    name, _, rest = key.partition(".")
    if rest:
        inner = getattr(settings, name)
        value = {**inner, rest: value} if isinstance(inner, Mapping) else changed(inner, rest, value)
    return replace(settings, **{name: value})


def eyes_for(settings: Settings, usable: tuple[Side, ...] = SIDES) -> tuple[Side, ...]:
    """The chosen eye, whatever was measured."""
    return (settings.eye,) if settings.eye else usable
