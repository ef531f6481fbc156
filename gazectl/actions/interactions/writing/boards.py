"""Makes the keyboard's boards, from their layouts and from what changes: words, details and the field's text."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gazectl.actions.interaction import Done, Outcome
from gazectl.actions.interactions.boards.board import BACK, UNLIKELY, Board, BoardPage, Maker, Tile, board_tile
from gazectl.actions.interactions.boards.layout import PLAIN, room_of
from gazectl.actions.interactions.writing import layouts
from gazectl.actions.interactions.writing.keys import key_tile, may_use
from gazectl.actions.interactions.writing.layouts import CORNERS, LAYOUTS, TEXT, in_rows, row
from gazectl.actions.interactions.writing.text_chooser import BLANK, LOUD, shown_s
from gazectl.actions.interactions.writing.words import MEND_WORDS, Writer
from gazectl.actions.messages.output import Sound
from gazectl.common.geometry import Rect, clamp
from gazectl.common.i18n import _
from gazectl.text.sentences import word_spans

TILE_SIGMAS = 3.6
"""A tile beside the text, which can only be missed sideways, is this many standard deviations of the gaze wide."""
OVER_SCREEN = Rect(0.3, 0.0, 0.4, 0.1), Rect(0.78, 0.8, 0.22, 0.2), Rect(0.0, 0.8, 0.22, 0.2)
"""The text and two tiles, which leave most of the desktop in view."""


class KeyBoards:
    def __init__(self, writer: Writer) -> None:
        """The sizes follow the spread as it is now, and stay so: no key may move under the eyes."""
        self._writer, situation = writer, writer.situation
        self.room = room_of(situation)
        self._is_roomy, self._columns = self.room > len(PLAIN), self.room // 2
        width_px = TEXT.x * situation.faced_screen.rect.width
        self._tiles_a_side = int(clamp(width_px / (TILE_SIGMAS * situation.sigma_px), 2, 3))

    def first(self) -> Board:
        field, way = self._writer.focus.elsewhere, self._writer.way
        if field or self._writer.aside == "screen":
            title, about = (_("The focus has moved"), field.title) if field else ("", "")
            tiles = self._tiles("write_here close" if field else "go_on close")
            return Board(title, tiles, about, places=OVER_SCREEN[1:], middle=OVER_SCREEN[0])
        if self._writer.aside:
            return _in_rows(_("Resting"), (), (), [replace(*self._tiles("go_on"), prior=UNLIKELY)])
        if way in ("glances", "letters"):
            return self._for_glances() if way == "glances" else self._for_spelling()
        if way == "keys":
            return self._board("keys", *self._tiles("more"))
        has_digits = way == "digits" and self._is_roomy
        return self._board("digits") if has_digits else self._board("groups", *map(self._group, layouts.SIGN_GROUPS))

    # From layouts

    def _board(self, name: str, *changing: Tile) -> Board:
        layout, left = LAYOUTS[name], list(changing)
        rows = [self._tiles(names, left) for names in ((self._is_roomy and layout.roomy) or layout.keys).split(" / ")]
        return _in_rows(_(layout.title), *rows) if rows[1:] else Board(_(layout.title), (*rows[0], *left))

    def _tiles(self, names: str, changing: list[Tile] | None = None, selects: bool = False) -> tuple[Tile, ...]:
        usable = (name for name in names.split() if may_use(self._writer, name))
        return tuple(self._tile(name, selects) if name != "*" else (changing or [BLANK]).pop(0) for name in usable)

    def _tile(self, name: str, selects: bool) -> Tile:
        if name == "speak":
            return Tile(name, _("Speak"), self._speak, icon="speech", speaks=True, dwells=1.0)
        if not (layout := LAYOUTS.get(name)):
            return key_tile(self._writer, name, selects)
        makers: dict[str, Maker] = {
            "more": self._more,
            "mend": partial(self._mend, 2 * self._tiles_a_side - 2),
            "edit": self._words_of_the_field if self._writer.can_select else self._tools,
            "tools": self._tools,
            "move": self._move,
            "details": self._details,
            "keys": lambda: self._board(name, *self._tiles(BACK)),
            "accents": lambda: self._board(name, *self._tiles(" ".join(self._writer.language.accents))),
        }
        maker = makers.get(name, partial(self._board, name))
        return board_tile(name, _(layout.label or layout.title), maker, layout.icon)

    # First boards

    def _for_glances(self) -> Board:
        """The tiles next to the text only open boards, so that a gaze which slips while rereading types nothing."""
        side, writer = self._tiles_a_side, self._writer
        outwards = map(Rect(0, 0, TEXT.x, 1).part, row(side, 0, TEXT.height)[::-1])
        places = [place for left in outwards for place in (left, replace(left, x=1 - left.x - left.width))]
        tiles = *self._tiles("mend more"), *writer.offers(2 * side - 2)
        corners = self._tiles("speak wait" if writer.for_the_voice else "screen")
        unlikely = (replace(each, prior=UNLIKELY) for each in corners)
        return Board("", (*tiles, *unlikely), places=(*places[: len(tiles)], *CORNERS))

    def _for_spelling(self) -> Board:
        """In the alphabet's order, which everyone knows. The keys that type lie far from the text."""
        writer, shown, size = self._writer, 2 * self._is_roomy, len(PLAIN)
        letters = "".join(sorted("".join(writer.language.rows))) + layouts.FILLERS.get(writer.field.kind, "'.")
        groups = (self._group(letters[start : start + size]) for start in range(0, 4 * size, size))
        asks_for_time = self._tiles("wait" * (writer.for_the_voice and not writer.draft.text))
        # Reading two words on the key that leads to them would take as long as a dwell.
        offers = [*asks_for_time, *writer.offers(2, mending=True)][: 2 if shown or writer.situation.scans else 1]
        label, hint = _("Words…") if writer.may_suggest else _("Mend…"), "  ".join(key.label for key in offers[shown:])
        mend = Tile("mend", label, BoardPage(partial(self._mend, shown)), hint, dwells=1.3 if hint else None)
        [mend] = self._tiles("page:digits") if writer.is_secret else [mend]
        return self._board("spelling", *groups, *([(*offers, BLANK)[0], mend, *offers[1:]] if shown else [mend]))

    # Boards that they lead to

    def _group(self, group: str) -> Tile:
        writer = self._writer

        def board() -> Board:
            order, vocabulary, begun = group, writer.memory.vocabulary, writer.draft.begun
            if vocabulary and writer.situation.scans and writer.way == "letters" and writer.may_suggest:
                order = vocabulary.predictor.likeliest_first(group, writer.draft.text.removesuffix(begun), begun)
            return self._board("group", *(key_tile(writer, each) for each in order))

        return Tile(f"group:{group}", " ".join(map(writer.as_typed, group)), BoardPage(board))

    def _mend(self, room: int) -> Board:
        """It goes on from the words that the first board has room to show."""
        shown = {tile.name for tile in self._writer.offers(room, mending=self._writer.way != "glances")}
        words = [tile for tile in self._writer.offers(room + MEND_WORDS, mending=True) if tile.name not in shown]
        return self._board("mend", *words[:MEND_WORDS])

    def _more(self) -> Board:
        """The way back, in the centre, is the way of writing that was left."""
        way, first = self._writer.way, "speak clear wait" if self._writer.for_the_voice else "enter keys"
        names = layouts.MORE.get(way, layouts.OTHER_MORE).format(first=first)
        tiles, columns = self._tiles(" ".join(dict.fromkeys(f"{names} space edit fit".split()))), self._columns
        other = board_tile("other", _("Other"), partial(self._board, "other", *tiles[self.room - 2 :]), "ellipsis")
        listed = [*tiles[: self.room - 2], other, *self._tiles("close")]
        listed.insert(2 + columns // 2, key_tile(self._writer, f"page:{way}"))
        board = _in_rows(_("More"), listed[:2], listed[2 : 2 + columns], listed[2 + columns :])
        return replace(board, opens_with=[*self._writer.accept(), Sound("step")])

    def _details(self) -> Board:
        board = self._board("details", *map(self._writer.detail_tile, self._writer.memory.details))
        about = _("A carer can save some, under Words and details in the tray's menu")
        return board if board.tiles else replace(board, about=about)

    def _tools(self) -> Board:
        return self._board("tools", *self._tiles("forget_word" * bool(self._writer.learned_word)))

    def _words_of_the_field(self, end: int | None = None) -> Board:
        """Those up to the caret, in the order of reading. `end` is the number of the first that is left out."""
        excerpt, columns = self._writer.draft.excerpt, self._columns
        whole, room = excerpt.before + excerpt.selected + excerpt.after, 2 * columns - 2
        spans = word_spans(whole)
        end = sum(span[0] <= len(excerpt.before) for span in spans) if end is None else end
        end = min(max(end, room), len(spans))
        keys = [
            Tile(f"text:{start}", whole[start:stop], partial(self._writer.select, start, stop))
            for start, stop in spans[max(0, end - room) : end]
        ]
        keys += [*[BLANK] * (room - len(keys)), *self._tiles("tools return")]
        earlier, later = (BoardPage(partial(self._words_of_the_field, end + step)) for step in (-room, room))
        top = (
            Tile("earlier", _("Earlier words") * (end > room), earlier, icon="chevrons-left"),
            Tile("later", _("Later words") * (end < len(spans)), later, icon="chevrons-right"),
        )
        board = _in_rows(_("Select a word"), top, keys[:columns], keys[columns:])
        return replace(board, about=_("Then write over it, or delete it"))

    def _move(self, selects: bool = False) -> Board:
        label = _("Stop selecting") if selects else _("Select as I move")
        switch = Tile("selecting", label, BoardPage(partial(self._move, not selects)), icon="highlighter")
        board = self._board("move", *self._tiles(layouts.MOVES, [switch], selects))
        return replace(board, title=_("Selecting") if selects else _("Moving"))

    def _speak(self) -> Outcome | Board:
        writer = self._writer
        text = writer.draft.text.strip() if writer.for_the_voice else writer.draft.sentence
        if writer.is_secret or writer.field.kind == "terminal" or not text:
            return [Sound("cancel")]
        return [*writer.start_afresh(), Done(text)] if writer.for_the_voice else self._said(text)

    def _said(self, text: str) -> Board:
        book, settings = self._writer.phrasebook, self._writer.situation.context.settings
        again = Tile("repeat", _("Say it again"), partial(self._said, text), icon="repeat", speaks=True)
        save = Tile("save", _("Save as a phrase"), partial(book.save, text), icon="bookmark")
        board, speech = self._board("said", again, save), book.say(text, self._writer.memory.is_private)
        return replace(board, middle=LOUD, loud=text, opens_with=speech, lasts_s=shown_s(text, settings))


def _in_rows(title: str, *rows: Sequence[Tile]) -> Board:
    """A scan comes last to the key that leads away."""
    placed = zip((tile for tiles in rows for tile in tiles), in_rows(*map(len, rows)), strict=True)
    tiles, places = zip(*sorted(placed, key=lambda each: each[0].name in (BACK, "more")), strict=True)
    return Board(title, tiles, places=places)
