"""What the badge says about who is in control. It takes the place of any interaction's own notice."""

from gazectl.actions.messages.scene import Notice
from gazectl.actions.messages.state import GateState
from gazectl.common.i18n import N_, _

_COMING = {
    "pause_media": N_("Pausing media in {seconds} s"),
    "dim": N_("Dimming the screen in {seconds} s"),
    "display_off": N_("Turning the display off in {seconds} s"),
    "lock": N_("Locking in {seconds} s"),
    "suspend": N_("Suspending in {seconds} s"),
    "command": N_("Running your command in {seconds} s"),
}
_UNSEEN = {
    "no_camera": (N_("No camera"), N_("Waiting for it to come back")),
    "no_face": (N_("Eyes not in sight"), N_("Face the camera")),
    "too_dark": (N_("Too dark to see your eyes"), ""),
}


def urgent_notice(state: GateState) -> Notice | None:
    """These show over anything."""
    if state.calling:
        return Notice(_("Calling for attention"), tone="danger")
    if state.call_progress:
        return Notice(_("Go on to call for help"), tone="warning", progress=state.call_progress)
    if countdown := state.countdown:
        return Notice(_(_COMING[countdown.action], seconds=countdown.left_s), _("Open your eyes to cancel"), "warning")
    return None


def control_notice(state: GateState, knock: str, quiet: bool, covered: bool) -> Notice | None:
    """`knock` says how this user knocks. `quiet`: a film is playing. `covered`: a board or the like is open."""
    if state.trial_s is not None:
        hint = _("To keep them, open the palette and pick Keep")
        return Notice(_("New settings will be undone in {seconds} s", seconds=state.trial_s), hint, "warning")
    undisturbed = state.watch_only or (quiet and state.control != "paused")
    missed = state.sight == "no_camera" or (state.sight != "face" and not undisturbed and state.control != "mouse")
    if missed and not state.by_switch:
        title, hint = map(_, _UNSEEN[state.sight])
        paused = _("Paused") + ". " if state.control == "paused" else ""
        return Notice(paused + title, hint, "plain" if state.sight == "too_dark" else "warning")
    if state.watch_only:
        return Notice(_("You seem sleepy"), tone="warning") if state.alertness == "drowsy" else None
    if state.control == "paused":
        return Notice(_("Paused"), _("To resume: {knock}", knock=knock), progress=state.knock)
    if state.control == "resting":
        return Notice(_("Resting"), _("Open your eyes to go on"))
    if state.alertness == "drowsy" and state.control != "mouse" and not covered:
        hint = _("To go on: {knock}", knock=knock)
        return Notice(_("You seem sleepy, so clicks are waiting"), hint, "warning", state.knock)
    return None
