"""What is on each of the keyboard's boards, and where it lies. Places are fractions of the monitor.

The text keeps its place at the top on every board, with the screen's edge behind it and only the corners beside it,
so that the gaze of someone who rereads it has little to stray onto.
"""

from gazectl.common.geometry import Rect
from gazectl.common.i18n import N_
from gazectl.common.values import Value

TEXT, LETTERS = Rect(0.34, 0.0, 0.32, 0.24), Rect(0.0, 0.4, 1.0, 0.6)
CORNERS = Rect(0.87, 0.8, 0.13, 0.2), Rect(0.0, 0.8, 0.13, 0.2)
"""For tiles beside the bottom row of letters."""
LANDMARKS = tuple((x, TEXT.centre[1]) for x in (0.5, 0.4, 0.6, 0.26, 0.74, 0.08, 0.92))
"""Where the gaze is followed above the letters: along the text, and on the tiles beside it."""
ON_TEXT = tuple(filter(TEXT.contains, LANDMARKS))


class KeyLayout(Value):
    """Keys and boards by name, in three rows parted by `/`. Without rows they are a list, which is paged.

    A `*` stands for the next of the tiles that change, such as words. Any of those that are left follow a list.
    """

    title: str
    icon: str = ""
    keys: str = ""
    roomy: str = ""
    """For a gaze that can tell twelve keys apart, if that differs."""
    label: str = ""
    """Of the tile that opens it, if that is not its title."""


LAYOUTS = {
    "spelling": KeyLayout(
        N_("Spelling"), "", "* * / * more * / space * backspace", "* * / * more * / * space * backspace *"
    ),
    "digits": KeyLayout(N_("Digits"), "", "backspace more / 1 2 3 4 5 / 6 7 8 9 0"),
    "groups": KeyLayout(N_("Digits and signs"), "", "* * / * more * / * backspace *"),
    "group": KeyLayout(N_("Which one?")),
    "keys": KeyLayout(
        N_("Keys"),
        "command",
        "enter tab / left up right / modifiers down *",
        "esc tab / save interrupt left up right enter / modifiers backspace down space *",
    ),
    "modifiers": KeyLayout(
        N_("More keys"),
        keys="ctrl save interrupt esc backspace space alt cmd shift caps delete home end find",
        roomy="ctrl alt cmd shift caps delete home end find",
        label=N_("Ctrl, Alt, Home"),
    ),
    "signs": KeyLayout(
        N_("Signs"), "", 'sign:, sign:? sign:! sign:: accents emoji sign:- sign:" sign:.', label=", ? ! "
    ),
    "accents": KeyLayout(N_("Accents and other signs"), label="é ñ ü "),
    "emoji": KeyLayout(N_("Emoji"), "smile", "emoji:🙂 emoji:😂 emoji:😢 emoji:👍 emoji:🙏 emoji:💙 emoji:😘"),
    "details": KeyLayout(N_("My details"), "contact"),
    "mend": KeyLayout(N_("Mend"), "eraser", "edit * * * * undo spell_it delete_word"),
    "edit": KeyLayout(N_("Edit"), "pencil"),
    "tools": KeyLayout(
        N_("Edit"), "scissors", "move case redo copy paste terminal_paste cut select_all", label=N_("Move, copy")
    ),
    "move": KeyLayout(N_("Move and select"), "move", "* * / * * * / * * return"),
    "more": KeyLayout(N_("More"), "ellipsis"),
    "other": KeyLayout(N_("Other"), "ellipsis", "privacy"),
    "privacy": KeyLayout(N_("Privacy"), "shield", "private public forget"),
    "forget": KeyLayout(N_("Forget all learned words?"), "", " /  / forget_all * return", label=N_("Forget my words")),
    "said": KeyLayout("", "", " /  / stop * * return"),
}
MORE = {
    "glances": "sign:. signs page:letters page:digits {first} tab details speak",
    "letters": "shift signs page:glances page:digits {first} tab details screen speak",
    "digits": ". page:signs page:glances page:letters {first} tab details screen speak",
}
"""For each way of writing, the most needed first. Those that find no room are under Other."""
OTHER_MORE = "sign:. page:digits page:glances page:letters {first} tab details screen speak"
MOVES = "sentence:left sentence:right word:left line:up word:right * line:down"
SIGN_GROUPS = ("12345.,", "67890-+", "?!':;\"/", "@_#&()*", "=%$<>\\|", "[]{}~^`")
FILLERS: dict[str | None, str] = {"email": ".@", "address": "./", "terminal": "-."}
"""The signs that a kind of field needs most, which follow the letters."""


def row(count: int, y: float, height: float = 1 / 3) -> list[Rect]:
    return [Rect(at / count, y, 1 / count, height) for at in range(count)]


def in_rows(top: int, middle: int, bottom: int) -> list[Rect]:
    """So many places in each, in the order of reading. The top row has only its corners."""
    return [*row(4, 0)[::3][:top], *row(middle, 1 / 3), *row(bottom, 2 / 3)]
