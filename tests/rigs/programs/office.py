"""LibreOffice, with a fresh profile that shows no tips and checks for no updates."""

from tests.rigs.session import PATIENCE_S, require, wait_for

SETTINGS = {
    "/org.openoffice.Office.Common/Misc": {"ShowTipOfTheDay": "false", "FirstRun": "false"},
    "/org.openoffice.Setup/Product": {"ooSetupLastVersion": "99.9"},
}


def start_office(session, document):
    """Opens a file, or a new document for "--calc" or "--writer". Returns the number of the process that shows it."""
    require("soffice")
    profile = session.folder / "office"
    (profile / "user").mkdir(parents=True, exist_ok=True)
    items = "".join(
        f'<item oor:path="{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, values in SETTINGS.items()
        for name, value in values.items()
    )
    (profile / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
    options = ("--norestore", "--nologo", f"-env:UserInstallation={profile.as_uri()}")
    session.start("soffice", *options, document, env={"SAL_USE_VCLPLUGIN": "gtk3"})
    wait_for(lambda: " LibreOffice " in session.active_title(), session.log, 2 * PATIENCE_S)
    return int(session.xdotool("getactivewindow", "getwindowpid"))
