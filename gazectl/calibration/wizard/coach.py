"""What to tell someone next during the practice, from what is on their screen and what they can do."""

from dataclasses import replace

from gazectl.actions.config.commands import label_of
from gazectl.actions.messages.scene import (
    Dot,
    EdgeTab,
    Mark,
    ShownBoard,
    ShownOffer,
    ShownPad,
    ShownScan,
    Zoom,
    shape_of,
)
from gazectl.calibration.wizard.dots import FOLLOW
from gazectl.calibration.wizard.instructions import (
    aimed,
    calling,
    following,
    gesture,
    knock_by_looks,
    resuming,
    timed_trigger,
)
from gazectl.calibration.wizard.page import Advice
from gazectl.calibration.wizard.sandbox import PracticeDesktop
from gazectl.common.i18n import _
from gazectl.text.letters import fold

OTHER_WAY_S = 8.0
"""If one look has not opened the palette by now, teach the knock, which needs no gaze."""
LETTER_S = 0.7
"""For each letter of a word, after the reaction time."""


class Coach:
    """For one task. Each method is given the seconds since that began."""

    def __init__(self, desktop: PracticeDesktop, by_dwell: bool = False) -> None:
        self._desktop, self._mapper, self._context = desktop, desktop.mapper, desktop.mapper.context
        self._blinks = "held_blink" in self._context.bindings and not by_dwell
        self._scans = self._context.pointing == "scan"
        self._word_s: float | None = None

    def click(self, seconds: float) -> Advice:
        scene = self._desktop.box.scene
        board, mark = shape_of(scene, ShownBoard), shape_of(scene, Mark)
        if scan := shape_of(scene, ShownScan):
            if scan.tiles and not scan.waiting:
                return self._timed(scan.tiles[0].lit, _("the tile"))
            return self._timed(bool(scan.lit), _("the button"))
        if offer := shape_of(scene, ShownOffer):
            return Advice(_("Now look at the marker"), hint=offer.options[0].marker.centre)
        if zoom := shape_of(scene, Zoom):
            ready = zoom.ready and self._blinks and not self._context.confirms
            again = self._at_once("held_blink", _("Now {how} again"))
            return again if ready else Advice(_("Keep looking at the button as it grows"))
        if board or self._scans:
            return self.tile("left_click", seconds)
        if self._blinks:
            return aimed("held_blink", _("the button"), self._context)
        if (mark and mark.tone == "armed") or self._context.always_dwells:
            return aimed("dwell", _("the button"), self._context)
        return self.tile("left_click", seconds)

    def scroll(self, seconds: float) -> Advice:
        reads, scene = self._mapper.state.mode == "read", self._desktop.box.scene
        if self._scans and reads and not shape_of(scene, ShownBoard):
            scan = shape_of(scene, ShownScan)
            return self._timed(scan.tiles[0].lit, _("Down")) if scan else self._signal(_("To turn the page, {how}"))
        if not reads and (self._scans or self._context.pointing == "joystick"):
            return self.tile("read", seconds)
        if advice := self._by_tab("pages", "scroll_down"):
            return advice.within(_("To scroll, {how}"))
        return gesture("look_down", self._context).within(_("To scroll, {how}"))

    def write(self, seconds: float) -> Advice:
        pad = shape_of(self._desktop.box.scene, ShownPad)
        if not pad:
            return self.tile("keyboard", seconds)
        word = self._mapper.language.yes.lower()
        if pad.letters:
            return self._glance(pad, word, seconds)
        begun = pad.text.lower().rpartition(" ")[2]
        letter = word[len(begun) : len(begun) + 1] if word.startswith(begun) else ""
        names = [tile.name for tile in pad.board.tiles]
        wanted = [
            *(name for name in names if name.lower() == f"word:{word}"),
            *(name for name in names if letter and name == f"character:{fold(letter)}"),
            *(name for name in names if letter and name.startswith("group:") and fold(letter) in name[len("group:") :]),
            *(name for name in ("go_on", "backspace", "return") if name in names),
        ]
        advice = self._pick(pad.board, next(iter(wanted), names[-1]))
        return replace(advice, pictures=()).after(_("Write “{word}”", word=word))

    def call(self, seconds: float) -> Advice:
        return calling(self._context)

    def resume(self, seconds: float) -> Advice:
        scene = self._desktop.box.scene
        if dot := shape_of(scene, Dot):
            return Advice(_(FOLLOW), dot=dot.at)
        if scan := shape_of(scene, ShownScan):
            return self._timed(scan.tiles[0].lit, _("the tile"))
        return resuming(self._context)

    def tile(self, name: str, seconds: float) -> Advice:
        if board := shape_of(self._desktop.box.scene, ShownBoard):
            return self._pick(board, name, label_of(name))
        if self._scans:
            return self._signal(_("For the menu, {how}"))
        if advice := self._by_tab("menu", "palette"):
            return advice.within(_("For the palette, {how}"))
        if self._mapper.state.mode == "read" or seconds > OTHER_WAY_S:
            return knock_by_looks(self._context).within(_("For the palette, {how}"))
        return gesture("look_left", self._context).within(_("For the palette, {how}"))

    def _by_tab(self, tab: str, command: str) -> Advice | None:
        places = {each.name: each.rect.centre for each in self._desktop.box.scene if isinstance(each, EdgeTab)}
        if command in places:
            return Advice(_("now look at its marker"), hint=places[command])
        return Advice(_("look at the tab at the side"), hint=places[tab]) if tab in places else None

    def _pick(self, board: ShownBoard, name: str, label: str = "") -> Advice:
        tile = next((tile for tile in board.tiles if tile.name == name), None)
        label = label or _("“{label}”", label=tile.label if tile else name)
        if board.scanning:
            return self._timed(bool(tile and tile.lit), label)
        advice = following(
            _("Look at {what}", what=label), gesture("held_blink" if self._blinks else "dwell", self._context)
        )
        return replace(advice, pictures=(), hint=tile.rect.centre if tile else None)

    def _glance(self, pad: ShownPad, word: str, seconds: float) -> Advice:
        """The yellow mark leads the eyes over the letters, and back to the text."""
        assert pad.letters
        places, letter_s = dict(pad.letters.places), self._context.abilities.allow(LETTER_S)
        letters = fold(word, "".join(places))
        if self._word_s is None and pad.letters.is_live:
            self._word_s = seconds + 2 * letter_s
        at = -1.0 if self._word_s is None else (seconds - self._word_s) / letter_s
        if at > len(letters) + 2:
            self._word_s = None
        hint = places[letters[int(at)]] if 0 <= at < len(letters) else pad.board.rest.centre
        return Advice(
            _("Write “{word}”: glance at its letters with the yellow mark, then look up", word=word), hint=hint
        )

    def _timed(self, is_lit: bool, what: str) -> Advice:
        if is_lit:
            return self._at_once(timed_trigger(self._context), _("Now {how}"))
        return Advice(_("Wait for {what} to light up", what=what))

    def _at_once(self, trigger: str, sentence: str) -> Advice:
        advice = gesture(trigger, self._context).within(sentence)
        return replace(advice, ask=replace(advice.ask, at_once=True))

    def _signal(self, sentence: str) -> Advice:
        return gesture(timed_trigger(self._context), self._context).within(sentence)
