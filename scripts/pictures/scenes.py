"""Each thing that the overlay shows, as the real mapper makes it for a simulated user."""

from dataclasses import replace

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.queries import Named
from gazectl.calibration.wizard.card import with_card
from gazectl.common.i18n import language
from gazectl.common.screens import Screens
from gazectl.simulation.habits import NO_SLIPS
from gazectl.simulation.pilot import Pilot, scanner_of
from gazectl.simulation.script import shut, wait

WINDOWS = ("The robin – Firefox", "Inbox (3) – Thunderbird", "Letter to Anna.odt – LibreOffice Writer", "Music")
PROGRAMS = (
    "Archive Manager, Audacity, Calculator, Calendar, Calibre, Chess, Chromium, Clocks, Contacts, Document Viewer, "
    "Files, Firefox, Image Viewer, LibreOffice Calc, LibreOffice Writer, Mahjongg, Maps, Music, Photos, Pilot, "
    "Signal, Solitaire, Sudoku, Terminal, Text Editor, Thunderbird, VLC, Weather"
)
PADS = (
    ("mend",),
    ("more",),
    ("more", "keys"),
    ("more", "page:digits"),
    ("mend", "edit"),
    ("mend", "edit", "tools"),
    ("mend", "edit", "tools", "move"),
    ("screen",),
    ("more", "other", "privacy"),
    ("more", "signs", "accents"),
    ("more", "page:letters", "group:abcdefg"),
)


def pilot_on(stage, error=0.03, **options):
    pilot = Pilot(Abilities(gaze_error=error), Screens((stage.screen,)), fps=15, language=language(), **options).among(
        stage.controls
    )
    pilot.desktop.windows = tuple(Named(title, title) for title in WINDOWS)
    pilot.desktop.programs, pilot.desktop.favourites = (
        tuple(Named(name, name) for name in PROGRAMS.split(", ")),
        ("Firefox", "VLC"),
    )
    pilot.desktop.field.kind = "text"
    return pilot.do(wait(1))


def board(stage, *path, on=None, error=0.03):
    """`on` names the tile on which a dwell is under way."""
    pilot = pilot_on(stage, error).pick(*path)
    pilot.look_at(pilot.shown.palette.rest.centre)
    if on:
        pilot.look_at(next(tile for tile in pilot.shown.palette.tiles if tile.name == on).rect.centre, 1.1)
    return pilot.mapper.scene


def offer(stage, target, lit=True, error=0.03):
    pilot, rect = pilot_on(stage, error), stage.places[target]
    pilot.look_at(rect.centre, 1).trigger(lambda: pilot.shown.offer or pilot.shown.zoom)
    while pilot.shown.zoom and not pilot.shown.offer:
        pilot.look_at(pilot.shown.next_look(rect), 0.1)
    if lit:
        pilot.react().look_at(pilot.shown.next_look(rect), 0.1)
        pilot.until(lambda: any(option.progress > 0.3 for option in pilot.shown.offer.options))
    return pilot.mapper.scene


def zoom(stage, target):
    pilot, rect = pilot_on(stage).among([]), stage.places[target]
    pilot.look_at(rect.centre, 1).trigger(lambda: pilot.shown.zoom)
    while not pilot.shown.offer:
        pilot.look_at(pilot.shown.next_look(rect), 0.1)
    return pilot.mapper.scene


def after(stage, command):
    pilot = pilot_on(stage)
    pilot.open(command)
    return pilot.do(wait(0.5)).mapper.scene


def keyboard(stage, *picks, rest_s=0.5):
    user = pilot_on(stage, habits=NO_SLIPS).open()
    user.write("der vogel ist wieder im" if language() == "de" else "the robin is back in the")
    user.pick(*picks).rest(rest_s)
    return user.mapper.scene


def keyboard_offered(stage):
    pilot = pilot_on(stage)
    pilot.select(stage.places["ivy"])
    return pilot.do(wait(1)).mapper.scene


def saying(stage):
    user = pilot_on(stage).open("talk")
    user.pick("yes")
    return user.mapper.scene


def scanning_links(stage):
    scanner = scanner_of("switch, no camera", screens=Screens((stage.screen,)))
    scanner.among(stage.controls).from_menu("left_click", lambda: scanner.shown.armed)
    scanner.until(lambda: scanner.scan and scanner.scan.waiting and scanner.scan.lit)
    return scanner.mapper.scene


def nudge(stage):
    pilot = pilot_on(stage).among([])
    pilot.mapper.configure(replace(pilot.mapper.context, can_capture=False))
    return pilot.look_at(stage.places["ivy"].centre, 1).do(shut(0.9), wait(0.6)).mapper.scene


def tabs(stage, on=None):
    pilot = pilot_on(stage, edge_tabs="on")
    if on:
        pilot.look_at(stage.screen.rect.at((0.99, 0.5)), 1).look_at(stage.screen.rect.at((0.99, on)), 0.3)
    return pilot.mapper.scene


def card(stage):
    pilot = pilot_on(stage).pick("card")
    return with_card(pilot.mapper.scene, pilot.mapper.context)


SCENES = {
    "card-board": card,
    "palette": lambda stage: board(stage, on="back"),
    "palette-rough": lambda stage: board(stage, error=0.08),
    **{
        name: lambda stage, name=name: board(stage, name)
        for name in ("more", "media", "windows", "programs", "browser", "keys", "clicks", "edit", "view")
    },
    "sections": lambda stage: board(stage, "settings"),
    "settings": lambda stage: board(stage, "section:Display and sounds"),
    "settings-long": lambda stage: board(stage, "section:Sleep and auto-off"),
    "triggers": lambda stage: board(stage, "section:Triggers"),
    "refusal": lambda stage: board(stage, "bindings.held_blink=nothing"),
    "values": lambda stage: board(stage, "dwell_s"),
    "offer-one": lambda stage: offer(stage, "mealworms"),
    "offer": lambda stage: offer(stage, "frost", error=0.04),
    "offer-list": lambda stage: offer(stage, "Goldcrest", error=0.015),
    "offer-toolbar": lambda stage: offer(stage, "printer", lit=False),
    "zoom": lambda stage: zoom(stage, "ivy"),
    "zoom-corner": lambda stage: zoom(stage, "menu"),
    "nudge": nudge,
    "tabs": tabs,
    "tabs-open": lambda stage: tabs(stage, on=0.83),
    "scanning": scanning_links,
    "scanning-board": lambda stage: pilot_on(stage, 0.2).pick().do(wait(1)).mapper.scene,
    "dots": lambda stage: after(stage, "touch_up"),
    "paused": lambda stage: after(stage, "pause"),
    "writing-offered": keyboard_offered,
    "writing-keyboard": keyboard,
    "writing-resting": lambda stage: keyboard(stage, rest_s=8),
    "writing-spelling": lambda stage: keyboard(stage, "more", "page:letters"),
    **{f"writing-{picks[-1].rpartition(':')[2]}": lambda stage, picks=picks: keyboard(stage, *picks) for picks in PADS},
    "talk": lambda stage: after(stage, "talk"),
    "writing-saying": saying,
    "call": lambda stage: after(stage, "attention"),
}
