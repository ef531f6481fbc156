"""What is on Talk's boards. The tiles frame an opening, through which the other person on a call stays in view."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from gazectl.actions.interaction import Done, Outcome
from gazectl.actions.interactions.boards.board import BACK, Board, BoardPage, Tile, board_tile
from gazectl.actions.interactions.boards.layout import LEAST_REACH_SIGMAS
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.talking.phrasebook import Phrasebook
from gazectl.actions.interactions.writing.layouts import row
from gazectl.actions.interactions.writing.text_chooser import BLANK
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.writing import Speak
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _
from gazectl.text.languages import language_named
from gazectl.text.phrases.pages import OWN_PAGE, Phrase, phrase_for, shown_title, usable

FINE, COARSE = (6, 0.26), (3, 0.3)
"""The frame's columns, and the height of its rows as a share of the monitor's."""
ANSWER_DWELLS, PAGE_DWELLS = 0.9, 0.65
"""An answer that comes late is taken for doubt, and a page's one word needs no time for reading."""


class TalkBoards:
    def __init__(self, situation: Situation, book: Phrasebook, say: Callable[[str, bool], Outcome]) -> None:
        """`say` is also told whether to keep the words among the recent and the usual."""
        self._book, self._say = book, say
        # Each tile has the screen's edge behind it, so only its width has to be safe on both sides.
        reach_px = situation.faced_screen.rect.width / FINE[0] / 2
        self.lay_out(is_fine=situation.good_gaze and reach_px >= LEAST_REACH_SIGMAS * situation.sigma_px)

    def lay_out(self, is_fine: bool) -> None:
        self._is_fine, (columns, height) = is_fine, FINE if is_fine else COARSE
        self._top, self._bottom = row(columns, 0, height), row(columns, 1 - height, height)
        self._left, *_between, self._right = row(columns, height, 1 - 2 * height)
        self.opening = Rect(1 / columns, height, 1 - 2 / columns, 1 - 2 * height)
        self.room = 2 * columns + 1

    def first(self, write: Tile, rest: Tile) -> Board:
        """Yes and No lie on opposite sides, so that not even a poor gaze can mix them up. The order is a scan's."""
        book, language = self._book, language_named(self._book.language)
        yes, no = (
            Tile(name, word, partial(self._say, word, False), icon=icon, speaks=True, dwells=ANSWER_DWELLS)
            for name, word, icon in (("yes", language.yes, "thumbs-up"), ("no", language.no, "thumbs-down"))
        )
        take_back = Tile("take_back", _("Take it back"), self._take_back, icon="undo-2", speaks=True)
        usual = board_tile("usual", _("Usual"), self._usual, "star")
        recent = board_tile("recent", _("Recent"), self._recent, "history")
        pages = [
            board_tile(f"page:{each}", shown_title(each), partial(self._page, each)) for each in book.index.first_pages
        ]
        if self._is_fine:
            # Until there is a usual phrase, or one of the user's own, a page has that place.
            has_usual = book.usual() or OWN_PAGE in book.index.pages
            listed = [*pages[:6], *[usual] * bool(has_usual), *pages[6:]]
            sixth, seventh, *_others = *listed[5:], BLANK, BLANK
            near, far = listed[:5], [recent, *listed[7:]]
            top = [write, self._wait(), seventh, sixth, take_back, rest]
        else:
            top, listed = [write, self._wait(), take_back], [*[usual] * bool(book.usual()), *pages]
            near, far = [*listed[:1], rest], [*listed[1:3], recent, *listed[3:]]
        close = Tile("close", _("Close Talk"), lambda: [Done(), Sound("cancel")], icon="x")
        further = partial(self._paged, _("More to say"), [*map(_known, far)], close)
        tiles = yes, no, *near, board_tile("more", _("More"), further, "ellipsis"), *top
        places = self._left, self._right, *self._bottom[: len(near)], self._bottom[-1], *self._top
        return Board("", tuple(map(_known, tiles)), places=places)

    def places_of(self, board: Board) -> tuple[Rect, ...]:
        """Like lines of text, around Wait and the way back, which keep their places."""
        fixed = {"wait": self._top[1], BACK: self._left}
        free = iter((self._top[0], *self._top[2:], *self._bottom, self._right))
        return board.places or tuple(fixed.get(tile.name) or next(free) for tile in board.tiles)

    def _wait(self) -> Tile:
        wait = partial(self._say, self._book.stock.wait, False)
        return Tile("wait", _("Wait, please"), wait, icon="hand", speaks=True)

    def _take_back(self) -> Outcome:
        return [*self._say(self._book.stock.take_back, False), *self._book.take_back()]

    def _usual(self) -> Board:
        """And after them the user's own, so that the board is of use from the first day."""
        usual, own = self._book.usual(), self._phrases_on(OWN_PAGE)
        said = {each.speech for each in usual}
        return self._paged(_("Usual"), self._tiles([*usual, *(each for each in own if each.speech not in said)]))

    def _recent(self) -> Board:
        if not (recent := self._book.recent):
            return replace(self._paged(_("Recent"), []), about=_("What you say will be here"))
        stop = Tile("stop", _("Stop speaking"), lambda: [Speak()], icon="square")
        save = Tile("save", _("Save the last one"), partial(self._book.save, recent[0]), icon="bookmark")
        first, *older = self._tiles(map(phrase_for, recent))
        return self._paged(_("Recent"), [first, stop, *[save] * (recent[0] not in self._book.index), *older])

    def _phrases_on(self, title: str) -> Sequence[Phrase]:
        return usable(self._book.index.pages, title) if title in self._book.index.pages else []

    def _page(self, title: str) -> Board:
        return self._paged(shown_title(title), self._tiles(self._phrases_on(title)))

    def _paged(self, title: str, tiles: Sequence[Tile], *pinned: Tile) -> Board:
        return Board(title, tuple(tiles), pinned=(*pinned, self._wait()))

    def _tiles(self, phrases: Iterable[Phrase]) -> list[Tile]:
        tiles, seen = [], Counter[str]()
        for tile in map(self._tile, phrases):
            seen[tile.name] += 1
            tiles.append(tile if seen[tile.name] == 1 else replace(tile, name=f"{seen[tile.name]}:{tile.name}"))
        return tiles

    def _tile(self, phrase: Phrase) -> Tile:
        picture = self._book.picture_of(phrase)
        if not phrase.opens:
            say = partial(self._say, phrase.speech, True)
            return Tile(f"say:{phrase.label}", phrase.label, say, picture=picture, speaks=True)
        page = partial(self._page, phrase.opens)
        pick = partial(self._say_and_open, phrase) if phrase.says else BoardPage(page)
        return Tile(f"page:{phrase.opens}", f"{phrase.label}…", pick, picture=picture, speaks=bool(phrase.says))

    def _say_and_open(self, phrase: Phrase) -> Board:
        return replace(self._page(phrase.opens), opens_with=self._say(phrase.says, False))


def _known(tile: Tile) -> Tile:
    return replace(tile, dwells=PAGE_DWELLS) if isinstance(tile.pick, BoardPage) else tile
