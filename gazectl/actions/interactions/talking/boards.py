"""What is on each of Talk's boards."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gazectl.actions.interaction import Done, Outcome
from gazectl.actions.interactions.boards.board import Board, BoardPage, Tile, board_tile
from gazectl.actions.interactions.boards.pickers import OPENING
from gazectl.actions.interactions.talking.frame import FINE, TileFrame
from gazectl.actions.interactions.talking.phrasebook import Phrasebook
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.writing import Speak
from gazectl.common.i18n import _
from gazectl.text.languages import language_named
from gazectl.text.phrases.pages import OWN_PAGE, Phrase, phrase_for, usable

WAIT = "wait"
ANSWER_DWELLS = 0.9
"""An answer that comes late is taken for doubt."""


@dataclass(frozen=True, slots=True)
class TalkActs:
    say: Callable[[str], Outcome]
    """Something that is kept among the recent and the usual."""
    interject: Callable[[str], Outcome]
    """Something that has a tile on the first board anyway."""
    write: Callable[[], Outcome]
    rest: Callable[[], Outcome]


class TalkBoards:
    def __init__(self, book: Phrasebook, frame: TileFrame, acts: TalkActs) -> None:
        self._book, self._frame, self._acts = book, frame, acts

    def first(self) -> Board:
        """Yes and No lie on opposite sides, so that not even a poor gaze can mix them up. The order is a scan's."""
        frame, book, language = self._frame, self._book, language_named(self._book.language)
        yes, no = (
            replace(self._interjection(name, word, word, icon), dwells=ANSWER_DWELLS)
            for name, word, icon in (("yes", language.yes, "thumbs-up"), ("no", language.no, "thumbs-down"))
        )
        take_back = Tile("take_back", _("Take it back"), self._take_back, icon="undo-2", speaks=True)
        write = Tile("write", _("Write…"), self._acts.write, icon="keyboard", leads_on=True)
        rest = Tile("rest", _("Listen"), self._acts.rest, icon="ear", leads_on=True)
        usual = board_tile("usual", _("Usual"), self._usual, "star")
        recent = board_tile("recent", _("Recent"), self._recent, "history")
        pages = [board_tile(f"page:{title}", title, partial(self._page, title)) for title in book.index.first_pages]
        if frame is FINE:
            near, far = pages[:5], [recent, *pages[6:]]
            top = [write, self._wait(), usual, pages[5] if pages[5:] else Tile("none", "", list), take_back, rest]
        else:
            top, listed = [write, self._wait(), take_back], [*[usual] * bool(book.usual()), *pages]
            near, far = [*listed[:1], rest], [*listed[1:3], recent, *listed[3:]]
        close = Tile("close", _("Close Talk"), lambda: [Done(), Sound("cancel")], icon="x")
        more = board_tile(
            "more", _("More"), partial(self._paged, _("More to say"), [*map(_known, far)], close), "ellipsis"
        )
        placed = [
            (yes, frame.left),
            (no, frame.right),
            *zip(near, frame.bottom, strict=False),
            (more, frame.bottom[-1]),
            *zip(top, frame.top, strict=True),
        ]
        tiles = tuple(_known(tile) for tile, _ in placed)
        places = tuple(place for _, place in placed)
        return Board(_("Talk"), tiles, places=places, middle=frame.opening)

    def _wait(self) -> Tile:
        return self._interjection(WAIT, _("Wait, please"), self._book.stock.wait, "hand")

    def _interjection(self, name: str, label: str, text: str, icon: str) -> Tile:
        return Tile(name, label, partial(self._acts.interject, text), icon=icon, speaks=True)

    def _take_back(self) -> Outcome:
        return [*self._acts.interject(self._book.stock.take_back), *self._book.take_back()]

    def _usual(self) -> Board:
        """And after them the user's own, so that the board is of use from the first day."""
        pages = self._book.index.pages
        phrases = {each.speech: each for each in self._book.usual()}
        own = usable(pages, OWN_PAGE) if OWN_PAGE in pages else []
        board = self._paged(_("Usual"), self._tiles([*phrases.values(), *(p for p in own if p.speech not in phrases)]))
        return board if board.tiles else replace(board, about=_("The phrases that you say most will be here"))

    def _recent(self) -> Board:
        recent = self._book.recent
        if not recent:
            return replace(self._paged(_("Recent"), []), about=_("What you say will be here"))
        last = [Tile("stop", _("Stop speaking"), lambda: [Speak()], icon="square")]
        if recent[0] not in self._book.index:
            last.append(Tile("save", _("Save the last one"), partial(self._save, recent[0]), icon="bookmark"))
        first, *older = self._tiles(map(phrase_for, recent))
        return self._paged(_("Recent"), [first, *last, *older])

    def _save(self, sentence: str) -> Outcome:
        return [self._book.save(sentence), Sound("click")]

    def _page(self, title: str) -> Board:
        pages = self._book.index.pages
        return self._paged(title, self._tiles(usable(pages, title) if title in pages else []))

    def _paged(self, title: str, tiles: Sequence[Tile], *pinned: Tile) -> Board:
        return Board(title, tuple(tiles), pinned=(*pinned, self._wait()), middle=self._frame.opening)

    def _tiles(self, phrases: Iterable[Phrase]) -> list[Tile]:
        tiles, seen = [], Counter[str]()
        for tile in map(self._tile, phrases):
            seen[tile.name] += 1
            tiles.append(tile if seen[tile.name] == 1 else replace(tile, name=f"{seen[tile.name]}:{tile.name}"))
        return tiles

    def _tile(self, phrase: Phrase) -> Tile:
        picture = self._book.picture_of(phrase)
        if not phrase.opens:
            say = partial(self._acts.say, phrase.speech)
            return Tile(f"say:{phrase.label}", phrase.label, say, picture=picture, speaks=True)
        page = partial(self._page, phrase.opens)
        pick = partial(self._say_and_open, phrase) if phrase.says else BoardPage(page)
        return Tile(f"page:{phrase.opens}", f"{phrase.label}…", pick, picture=picture, speaks=bool(phrase.says))

    def _say_and_open(self, phrase: Phrase) -> Board:
        return replace(self._page(phrase.opens), opens_with=self._acts.interject(phrase.says))


def _known(tile: Tile) -> Tile:
    """A page's one word needs no time for reading."""
    return replace(tile, dwells=OPENING) if tile.is_harmless else tile
