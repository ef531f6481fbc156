"""The card: the four things that this person needs, each in the way that they give it."""

from gazectl.actions.config.commands import label_of
from gazectl.actions.config.context import Context
from gazectl.actions.config.triggers import picks
from gazectl.actions.interactions.boards.palette import CARD_READ
from gazectl.actions.messages.scene import Scene, ShownBoard, shape_of
from gazectl.calibration.wizard import instructions
from gazectl.calibration.wizard.instructions import aimed, gesture, timed_trigger
from gazectl.calibration.wizard.page import Advice, Card, CardPanel, ShownCard
from gazectl.common.i18n import _


def card_for(context: Context) -> Card:
    """Without what the setting `want` takes away."""
    want = context.settings.want
    resume = instructions.resuming(context)
    if context.knock_by and not context.has_switch:
        is_still = context.abilities.eye_movement == "none"
        resume = resume.then(_("Then once more as the tile lights up") if is_still else _("Then follow the dot"))
    panels = [
        CardPanel("click", _("Click"), (_click(context),)) if want == "everything" else None,
        CardPanel("scroll", _("Scroll"), (_scroll(context),)) if want != "auto_off" else None,
        CardPanel("palette", _("Everything else"), (_palette(context),)) if want != "auto_off" else None,
        CardPanel("resume", _("Resume, or call for help"), (resume, instructions.calling(context))),
    ]
    return tuple(filter(None, panels))


def with_card(scene: Scene, context: Context) -> Scene:
    """The palette leaves room for the card, of whose pictures it knows nothing."""
    board = shape_of(scene, ShownBoard)
    if not (board and any(tile.name == CARD_READ for tile in board.tiles)):
        return scene
    at = scene.index(board) + 1
    return (*scene[:at], ShownCard(board.rest, card_for(context)), *scene[at:])


def _scans(context: Context) -> bool:
    return context.pointing == "scan" or (context.has_switch and context.pointing == "gaze" and not context.has_gaze)


def _bound_to(command: str, context: Context) -> list[str]:
    """A switch comes first, and then what this person has chosen over the defaults."""
    triggers = [each for each, bound in context.bindings.items() if bound == command]
    usable = (each for each in triggers if each != "press" or context.has_switch)
    return sorted(usable, key=lambda each: (each != "press", each not in context.settings.bindings))


def _click(context: Context) -> Advice:
    if _scans(context):
        again = _("Do that again as {tile} lights up, and each time that your place does", tile=label_of("left_click"))
        return gesture(timed_trigger(context), context).within(_("For the menu, {how}")).then(again)
    unarmed = [each for each in _bound_to("left_click", context) if each != "dwell" or context.always_dwells]
    trigger = next(filter(picks, [*unarmed, *_bound_to("left_click", context), *context.bindings]), "dwell")
    advice = aimed(trigger, _("the place"), context)
    advice = advice if trigger in unarmed else advice.after(_picking("left_click", context))
    return advice.then(_("Then look at its marker")) if context.confirms and trigger != "press" else advice


def _scroll(context: Context) -> Advice:
    reads = context.settings.want == "scrolling"
    if _scans(context):
        trigger, needs_mode = timed_trigger(context), not reads
    elif not reads and (own := _bound_to("scroll_down", context)):
        trigger, needs_mode = own[0], False
    elif "pages" in context.edge_tabs:
        return Advice(_("To turn the page, look at the tab on the right, then at its lower arrow"), ("right", "down"))
    else:
        trigger = "look_down"
        needs_mode = not reads and (context.pointing == "joystick" or trigger in context.bindings)
    advice = gesture(trigger, context).within(_("To turn the page, {how}"))
    return advice.after(_picking("read", context)) if needs_mode else advice


def _picking(command: str, context: Context) -> str:
    sentence = _("Pick {tile} in the menu") if _scans(context) else _("Pick {tile} in the palette")
    return sentence.format(tile=label_of(command))


def _palette(context: Context) -> Advice:
    opening = _("For the palette, {how}")
    if _scans(context):
        signal = gesture(timed_trigger(context), context)
        if context.settings.want == "scrolling":
            return signal.within(opening).then(_("Do that again as {tile} lights up", tile=_("Menu")))
        return signal.within(_("For the menu, {how}")).then(_("Do that again as your tile lights up"))
    own = _bound_to("palette", context) if context.settings.want == "everything" else []
    if "menu" in context.edge_tabs and not any(map(picks, own)):
        return Advice(_("For the palette, look at the tab on the left, then at the marker above it"), ("left", "up"))
    if own:
        return gesture(own[0], context).within(opening)
    knock = instructions.knock_by_looks if "looks" in context.knock_by else instructions.knock_by_blinks
    return knock(context).within(opening)
