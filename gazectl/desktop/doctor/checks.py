"""The desktop's part of `gazectl doctor`, which is also the carer's checklist."""

from pathlib import Path

from gazectl.common.i18n import N_, _
from gazectl.desktop import native
from gazectl.desktop.doctor.check import Check, Mend, found
from gazectl.desktop.system import autostart


def desktop_checks(state_dir: Path) -> list[Check]:
    """Looks only: it moves nothing, and opens no consent dialog."""
    turn_on = Mend(N_("Start at every login"), autostart.turn_on)
    return [
        *native.checks.checks(state_dir),
        found(N_("start at login"), autostart.is_on(), _("on"), _("off"), _("run `gazectl autostart on`"), turn_on),
        Check(
            N_("video calls"),
            None,
            _("gazectl keeps the camera"),
            _("if a call finds it busy, {how_to_share}", how_to_share=native.camera.how_to_share()),
        ),
        Check(
            N_("trial reboot"),
            None,
            _("worth doing once"),
            _("restart, touch nothing, and see that the user gets control"),
        ),
        Check(
            N_("needs a hand"),
            None,
            _(native.checks.NEEDS_A_HAND),
            _("agree on another way for the user to call for help"),
        ),
    ]
