"""How this person gives each gesture, in words and pictures. The practice teaches these, and the card repeats them."""

from dataclasses import replace

from gazectl.actions.config.abilities import WAYS, Way
from gazectl.actions.config.context import Context
from gazectl.actions.config.triggers import is_pattern
from gazectl.calibration.wizard.page import BLINKING, Advice, Ask, FacePose
from gazectl.common.i18n import N_, _

GESTURES: dict[str, tuple[str, tuple[FacePose, ...]]] = {
    "held_blink": (N_("shut your eyes until the tone"), BLINKING),
    "dwell": (N_("stay there"), ("ahead", "ahead")),
    "press": (N_("press your switch"), ("switch",)),
    "left_wink": (N_("wink your left eye"), ("ahead", "left_shut", "ahead")),
    "right_wink": (N_("wink your right eye"), ("ahead", "right_shut", "ahead")),
    "wide_eyes": (N_("open your eyes wide"), ("ahead", "wide")),
    "mouth_open": (N_("open your mouth wide"), ("ahead", "mouth_open", "ahead")),
    "brows_raised": (N_("raise your eyebrows"), ("ahead", "brows_raised", "ahead")),
    "look_left": (N_("look past the left edge"), ("ahead", "left")),
    "look_right": (N_("look past the right edge"), ("ahead", "right")),
    "look_up": (N_("look above the screen"), ("ahead", "up")),
    "look_down": (N_("look below the screen"), ("ahead", "down")),
}
"""By trigger. Each stands for `{how}` in a sentence, such as "For the menu, {how}"."""
AIMING = {
    "hybrid": N_("Look at {what}, adjust with your head"),
    "head": N_("Point your head at {what}"),
    "joystick": N_("Look aside to steer onto {what}"),
}
PAST_THE_EDGE = {
    "left": N_("Look far left, past the edge"),
    "right": N_("Look far right, past the edge"),
    "up": N_("Look far up, past the edge"),
    "down": N_("Look far down, past the edge"),
}


def gesture(trigger: str, context: Context) -> Advice:
    if is_pattern(trigger):
        blinks = [_("long") if each == "long" else _("short") for each in trigger.split("_")]
        poses: tuple[FacePose, ...] = ("shut",)
        return Advice(_("blink {pattern}", pattern=", ".join(blinks)), poses * len(blinks), Ask(trigger))
    if trigger == "far_look":
        way = WAYS[context.abilities.only_axis or 0][0]
        words = _("look far up, and back") if way == "up" else _("look far left, and back")
        return Advice(words, ("ahead", way, "ahead"), Ask(trigger, way))
    words, pictures = GESTURES[trigger]
    return Advice(_(words), pictures, Ask(trigger))


def past_the_edge(way: Way) -> Advice:
    return Advice(_(PAST_THE_EDGE[way]), ("ahead", way), Ask("past_the_edge", way))


def aimed(trigger: str, what: str, context: Context) -> Advice:
    aim = _(AIMING[context.pointing], what=what) if context.pointing in AIMING else _("Look at {what}", what=what)
    return following(aim, gesture(trigger, context))


def following(aim: str, advice: Advice) -> Advice:
    return advice.within(_("{aim}, and {how}") if advice.ask.name == "dwell" else _("{aim}, then {how}"), aim=aim)


def timed_trigger(context: Context) -> str:
    """The one that takes what is lit in a scan."""
    if context.has_switch:
        return "press"
    return "held_blink" if context.abilities.only_axis is None else "far_look"


def knock_by_looks(context: Context) -> Advice:
    first, other = WAYS[context.knock_axes[0]]
    words = _("look far up, down and up") if first == "up" else _("look far left, right and left")
    return Advice(words, (first, other, first), Ask("knock_by_looks", first))


def knock_by_blinks(context: Context) -> Advice:
    return _repeated(gesture("held_blink", context), 2, _("{how}, twice"))


def resuming(context: Context) -> Advice:
    return _knock(context).within(_("To resume, {how}"))


def calling(context: Context) -> Advice:
    knock = _knock(context)
    if knock.ask.name == "held_blink":
        call = _repeated(gesture("held_blink", context), 6, _("{how}, six times in a row"))
    elif knock.ask.name == "press":
        call = _repeated(knock, 5, _("{how} five times quickly"))
    else:
        call = _repeated(knock, 3, _("{how} three times over"))
    return call.within(_("To call for help, {how}"))


def _knock(context: Context) -> Advice:
    if context.has_switch or not context.knock_by:
        return gesture("press", context)
    if "blinks" in context.knock_by and (context.abilities.only_axis is None or "looks" not in context.knock_by):
        return knock_by_blinks(context)
    return knock_by_looks(context)


def _repeated(advice: Advice, times: int, sentence: str) -> Advice:
    pictures: tuple[FacePose, ...] = (*BLINKING, "shut") if advice.pictures == BLINKING else advice.pictures
    return replace(advice, pictures=pictures, ask=replace(advice.ask, times=times)).within(sentence)
