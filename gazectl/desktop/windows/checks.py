"""What a carer must have set up on Windows."""

from functools import partial
from pathlib import Path

from gazectl.common.i18n import N_, _
from gazectl.desktop.doctor import check
from gazectl.desktop.doctor.check import Check
from gazectl.desktop.windows import api, launcher

NEEDS_A_HAND = N_("a disk password, the sign-in and lock screens, security prompts, and programs run as administrator")
WINLOGON = r"SOFTWARE\Microsoft\Windows NT\CurrentVersion\Winlogon"


def checks(state_dir: Path) -> list[Check]:
    automatic = api.registry_value("HKEY_LOCAL_MACHINE", WINLOGON, "AutoAdminLogon") == "1"
    users, sign_in = (
        check.in_system_settings(partial(launcher.start, name))
        for name in ("netplwiz.exe", "ms-settings:signinoptions")
    )
    return [
        Check(N_("input route"), True, "Windows"),
        check.automatic_login(
            automatic, _("in User Accounts (netplwiz), untick the box that asks for a password"), users
        ),
        check.no_password_on_waking(
            None, _("in Settings > Accounts > Sign-in options, set signing in again to Never"), sign_in
        ),
    ]
