"""Simulated: writing jobs in real programs, through the real daemon. Each is checked by the program's own text.

The user picks by dwell, and has saved their name and email address. A job's time runs from the keyboard's first board,
and the form's from before the click in its first field. It exits non-zero on a wrong text or a missed aim.
"""

import argparse
import contextlib
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.programs.rig import require, rig
from gazectl.actions.messages.scene import OfferedTile, shape_of
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _
from gazectl.text.store import WritingStore
from tests.rigs.peephole import with_peephole
from tests.rigs.programs import Form
from tests.rigs.programs.firefox import Firefox
from tests.rigs.programs.office import start_office
from tests.rigs.session import wait_for

NAME, EMAIL = "Ann Lee", "ann.lee@example.org"
FORM = """<!doctype html><meta charset=utf-8><title>Booking</title>
<body style="font: 20px sans-serif; margin: 9em">
<form><p>Your name<br><input id=person size=40></p><p>Email<br><input id=email type=email size=40></p>
<p>Date of birth<br><input id=born type=date></p><button>Send</button></form>"""
LETTER = "We will come on Monday."


class Jobs:
    def __init__(self, desk, folder, pictures):
        self.x11, self.user, self.folder, self._pictures = desk.x11, desk.user, folder, pictures
        self.failed = False

    def report(self, job, start_t, text, wanted, aim_s=None):
        seconds = time.monotonic() - start_t
        with contextlib.suppress(AssertionError):
            wait_for(lambda: text() == wanted, timeout_s=10)
        verdict = f"WRONG: {text()!r}" if text() != wanted else "SLOW" if aim_s and seconds > aim_s else "right"
        print(f"{job}: {verdict}, {seconds:.1f} s" + (f" (aim {aim_s})" if aim_s else ""), flush=True)
        self.failed |= verdict != "right"

    def picture(self, name):
        if self._pictures:
            self.x11.screenshot(self._pictures / f"{name}.png")

    def open_keyboard(self):
        """Returns the time at which it is ready."""
        self.user.reach_keyboard()
        self.user.await_keyboard()
        return time.monotonic()

    def form(self):
        user = self.user
        (self.folder / "form.html").write_text(FORM)
        firefox = Firefox(self.x11, self.folder / "form.html")
        self.open_keyboard()  # The word lists are built at the first opening.
        user.follow("more", "close").wait(1)
        start_t = time.monotonic()
        user.click(Rect(*firefox.place("#person")), lambda: firefox.run("document.activeElement == person"))
        if user.until(lambda: shape_of(user.shown.scene, OfferedTile), 2):
            user.react().move_eyes(shape_of(user.shown.scene, OfferedTile).tile.rect.centre).until(lambda: user.pad, 3)
        if not user.pad:
            self.open_keyboard()
        user.follow(f"detail:{NAME}").follow("tab").follow(f"detail:{EMAIL}").follow("tab")
        user.until(lambda: "character:0" in user.tiles, 3)
        user.spell("03141962")
        values = "[person.value, email.value, born.value]"
        self.report("Firefox, a form", start_t, lambda: firefox.run(values), [NAME, EMAIL, "1962-03-14"], 60)
        self.picture("form")

        user.close_pad()
        self.x11.xdotool("key", "ctrl+l")
        start_t = self.open_keyboard()
        user.follow("more", "page:letters").spell("mo")
        completed = user.until(lambda: user.pad.selected.startswith("zilla"), 5)  # From its own bookmarks.
        self.picture("address")
        user.follow("backspace").spell("y").wait(0.5)
        self.x11.xdotool("key", "ctrl+a", "ctrl+c")
        self.report("Firefox, the address bar", start_t, lambda: (completed, self._clipboard()), (True, "my"))
        user.close_pad()
        self.x11.stop(firefox.process)

    def writer(self):
        user, text = self.user, self.folder / "letter.txt"
        text.write_text(LETTER)
        profile = f"-env:UserInstallation={(self.folder / 'converter').as_uri()}"
        self.x11.run("soffice", profile, "--headless", "--convert-to", "odt", "--outdir", self.folder, text)
        letter = text.with_suffix(".odt")
        start_office(self.x11, letter)
        self.open_keyboard()
        user.until(lambda: user.pad.after == LETTER, 20)
        start_t = time.monotonic()
        for _each in range(4):
            if user.follow("mend", "edit", "text:8").pad.selected == "come":
                break
        user.write("we will visit", patience_s=60)
        self.report(
            "Writer, replace a word", start_t, lambda: user.pad.text + user.pad.after, "We will visit on Monday.", 15
        )
        self.picture("writer")
        start_t = time.monotonic()
        user.follow("more", "keys", "save")
        self.report("Writer, save", start_t, lambda: _text_of(letter), "We will visit on Monday.", 8)
        user.close_pad()

    def terminal(self):
        user, lines = self.user, self.folder / "lines"
        script = f'read -p "$ " line; read -s -p "password: " secret; echo "$line|$secret" > {lines}; read'
        (self.folder / "prompt").write_text(script)
        self.x11.start("lxterminal", "--no-remote", "--title=prompt", "-e", f"bash {self.folder / 'prompt'}")
        wait_for(lambda: self.x11.active_title() == "prompt")
        start_t = self.open_keyboard()
        user.write("$ grep -i x", by_glances=False, patience_s=120)
        self.picture("terminal")
        user.follow("more", "enter").until(lambda: _("Private") in user.pad.board.title, 5)
        shown = user.spell("qz").pad.text
        self.picture("password")
        user.follow("more", "enter")
        self.report(
            "Terminal", start_t, lambda: (shown, lines.exists() and lines.read_text()), ("••", "grep -i x|qz\n")
        )
        user.close_pad()

    def editor(self):
        user, note = self.user, self.folder / "note.txt"
        note.write_text("")
        self.x11.start("featherpad", note, env={"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1"})
        wait_for(lambda: "note.txt" in self.x11.active_title())
        start_t = self.open_keyboard()
        user.write("see you soon", patience_s=90).follow("more", "sign:.").follow("more", "keys", "save")
        self.report("Qt editor", start_t, lambda: note.read_text().strip(), "See you soon.")
        self.picture("editor")
        user.close_pad()

    def dialog(self):
        user, form = self.user, Form(self.x11, "gtk3")
        form.clear_field()
        start_t = self.open_keyboard()
        keys = dict(user.write("hello", patience_s=60).letters.places)
        for letter in "world":
            user.look_at(keys[letter], 0.45)
            if letter == "l":
                form.place("dialog")
        user.rest(2)
        self.picture("dialog")
        told = "write_here" in user.tiles
        self.report("A dialog in mid-word", start_t, lambda: (form.text(), form.used, told), ("Hello ", [], True))
        user.close_pad()

    def _clipboard(self):
        return self.x11.run("xclip", "-o", "-selection", "clipboard", check=False)


def _text_of(document):
    with contextlib.suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(document) as archive:
        return "".join(ElementTree.fromstring(archive.read("content.xml")).itertext())
    return None


JOBS = {
    "form": ("firefox-esr", "xclip"),
    "writer": ("/usr/lib/libreoffice/program/swriter",),
    "terminal": ("lxterminal",),
    "editor": ("featherpad",),
    "dialog": (),
}


def main(argv):
    parser = argparse.ArgumentParser("python -m benchmarks.programs writing", description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(JOBS), help=", ".join(JOBS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    arguments = parser.parse_args(argv)
    if unknown := set(arguments.jobs) - set(JOBS):
        parser.error(f"there is no job {unknown.pop()!r}")
    require(*(program for job in arguments.jobs for program in JOBS[job]))
    print("Simulated, at 4% error.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def prepare(home):
            WritingStore(home / "writing").save_details([NAME, EMAIL])

        options = {"settings": 'language = "en"', "env": with_peephole(folder), "prepare": prepare}
        with rig(dwells=True, seed=arguments.seed, **options) as desk:
            jobs = Jobs(desk, folder, arguments.pictures)
            for job in arguments.jobs:
                try:
                    getattr(jobs, job)()
                except (AssertionError, AttributeError, subprocess.SubprocessError) as error:
                    print(f"{job}: FAILED: {error}", flush=True)
                    jobs.picture(f"failed-{job}")
                    jobs.failed = True
                    desk.user.close_pad()
    return jobs.failed
