"""Which sets of bindings are safe."""

from collections.abc import Iterator

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import Settings
from gazectl.actions.config.triggers import is_pattern, picks
from gazectl.common.i18n import _


def objections(settings: Settings, abilities: Abilities) -> Iterator[str]:
    """Why these bindings would fire by themselves, hide one another, or strand this person."""
    context = Context(settings, abilities, has_gaze=True)
    bound = context.bindings
    blinks = {name: name.split("_") for name in bound if is_pattern(name)}
    if "held_blink" in bound:
        blinks["held_blink"] = ["long"]
    for name, pattern in blinks.items():
        if "long" not in pattern:
            yield _("{name} happens in natural blinking: put a long blink in it", name=name)
        for other, start in blinks.items():
            if other != name and pattern[: len(start)] == start:
                yield _(
                    '{name} begins with {other}, which would fire first: set one of them to "nothing"',
                    name=name,
                    other=other,
                )
            elif pattern == ["short", *start]:
                yield _('{name} is {other} after a natural blink: set one of them to "nothing"', name=name, other=other)
    if settings.step_key and settings.switch_key in (None, settings.step_key):
        yield _("step_key needs another switch that picks: set switch_key to what that one sends")
    if settings.tracker == "command" and not settings.tracker_command:
        yield _('tracker is "command", and none is given: set tracker_command')
    if not (context.knock_by or context.has_switch):
        yield _(
            'this person would have no way to resume: add "{way}" to knock',
            way="looks" if abilities.eye_movement != "none" else "blinks",
        )
    if settings.want != "everything":
        return
    can_give = {"press": context.has_switch, "far_look": abilities.only_axis is not None}
    pickers = [name for name in bound if picks(name) and can_give.get(name, settings.watches_eyes)]
    if not pickers:
        yield _("the gestures leave no way to click or to pick a tile: bind held_blink, dwell, a wink or wide_eyes")
    elif context.pointing == "scan":
        if not any(bound[name] in ("left_click", "palette") for name in pickers if name != "dwell"):
            yield _('scanning needs a trigger that can be timed, bound to "left_click" or "palette": a dwell is none')
    elif "looks" not in settings.knock and "palette" not in bound.values():
        yield _('the gestures leave no way to open the palette: bind a trigger to "palette", or add "looks" to knock')
