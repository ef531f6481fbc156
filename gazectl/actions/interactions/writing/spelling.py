"""The keys for single characters and for the rest of a keyboard. A letter takes two picks: its group, and itself."""

from collections.abc import Callable
from functools import partial

from gazectl.actions.interactions.boards.board import Board, BoardPage, Tile, board_tile
from gazectl.actions.interactions.boards.layout import PLAIN, ring
from gazectl.actions.interactions.writing.text_chooser import BACK
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.messages.output import ShortcutName
from gazectl.common.i18n import N_, _

SIGNS = ',?!:-"'
SIGN_GROUPS = ("12345.,", "67890-+", "?!':;\"/", "@_#&()*", "=%$<>\\|", "[]{}~^`")
FILLERS: dict[str | None, str] = {"email": ".@", "address": "./", "terminal": "-."}
"""The signs that a kind of field needs most, which follow the letters."""
EMOJI = {
    "🙂": N_("smile"),
    "😂": N_("laugh"),
    "😢": N_("tears"),
    "👍": N_("good"),
    "🙏": N_("thanks"),
    "💙": N_("love"),
    "😘": N_("kiss"),
}
_KEYS = {
    "enter": N_("Enter"),
    "up": "↑",
    "tab": N_("Tab"),
    "right": "→",
    "down": "↓",
    "left": "←",
    "esc": N_("Esc"),
    "delete": N_("Delete"),
    "home": N_("Home"),
    "end": N_("End"),
}
_MODIFIERS = {
    "ctrl": N_("Ctrl"),
    "alt": N_("Alt"),
    "cmd": N_("Cmd or Win"),
    "shift": N_("Shift"),
    "caps": N_("Caps Lock"),
}
_SHORTCUTS: dict[ShortcutName, tuple[str, str]] = {
    "save": (N_("Save"), "save"),
    "find": (N_("Find"), "search"),
    "copy": (N_("Copy"), "copy"),
    "cut": (N_("Cut"), "scissors"),
    "paste": (N_("Paste"), "clipboard-paste"),
    "terminal_paste": (N_("Paste"), "clipboard-paste"),
    "select_all": (N_("Select all"), "highlighter"),
}


def letter_groups(typist: Typist) -> list[str]:
    """In the alphabet's order, which everyone knows."""
    letters, size = "".join(sorted("".join(typist.language.rows))) + FILLERS.get(typist.field.kind, "'."), len(PLAIN)
    return [letters[start : start + size] for start in range(0, 4 * size, size)]


def character_key(typist: Typist, character: str) -> Tile:
    return Tile(f"character:{character}", _as_typed(typist, character), partial(typist.character, character))


def group_key(typist: Typist, group: str, open_group: Callable[[str], Board]) -> Tile:
    label = " ".join(_as_typed(typist, each) for each in group)
    return Tile(f"group:{group}", label, BoardPage(partial(open_group, group)))


def done_key() -> Tile:
    return Tile(BACK, _("Done"), list, icon="check")


def space_key(typist: Typist) -> Tile:
    return Tile("space", _("Space"), partial(typist.character, " "), icon="space")


def backspace_key(typist: Typist) -> Tile:
    return Tile("backspace", _("Backspace"), typist.backspace, icon="delete")


def sign_key(typist: Typist, sign: str) -> Tile:
    return Tile(f"sign:{sign}", sign, partial(typist.sign, sign))


def signs_key(typist: Typist) -> Tile:
    def add(emoji: str) -> Tile:
        return Tile(f"emoji:{emoji}", emoji, lambda: typist.send(typist.draft.add_word(emoji)), _(EMOJI[emoji]))

    emoji = board_tile("emoji", _("Emoji"), partial(Board, _("Emoji"), tuple(map(add, EMOJI))), "smile")
    keys = *(sign_key(typist, sign) for sign in SIGNS[:4]), accents_key(typist), emoji
    keys += tuple(sign_key(typist, sign) for sign in f"{SIGNS[4:]}.")
    return Tile("signs", "  ".join(SIGNS), BoardPage(partial(Board, _("Signs"), keys)))


def accents_key(typist: Typist) -> Tile:
    accents = typist.language.accents
    board = partial(Board, _("Accents and other signs"), tuple(character_key(typist, each) for each in accents))
    return board_tile("accents", " ".join(accents[:4]), board)


def modifier_key(typist: Typist, name: str) -> Tile:
    detail, icon = _("on") * (name in typist.held), "arrow-big-up" * (name == "shift")
    return Tile(name, _(_MODIFIERS[name]), partial(typist.toggle, name), detail, icon)


def named_key(typist: Typist, name: str) -> Tile:
    """An arrow's board stays, for the next."""
    return Tile(name, _(_KEYS[name]), partial(typist.press, name), stays=len(_KEYS[name]) == 1 or name == "delete")


def shortcut_key(typist: Typist, name: ShortcutName) -> Tile:
    return Tile(name, _(_SHORTCUTS[name][0]), partial(typist.shortcut, name), icon=_SHORTCUTS[name][1])


def held_words(typist: Typist) -> list[str]:
    return [_(label) for name, label in _MODIFIERS.items() if name in typist.held]


def keys_board(typist: Typist, is_roomy: bool, way_out: Tile | None = None) -> Board:
    """The arrows lie where they point. In a terminal, Ctrl+S would stop the output."""
    enter, up, tab, right, down, left, esc, *rare = (named_key(typist, name) for name in _KEYS)
    in_terminal = typist.field.kind == "terminal"
    interrupt = Tile("interrupt", _("Ctrl+C"), partial(typist.press, "ctrl", "c"))
    first = interrupt if in_terminal else shortcut_key(typist, "save")
    common = first, esc, backspace_key(typist), space_key(typist)
    ctrl, *modifiers = (modifier_key(typist, name) for name in _MODIFIERS)
    rest = ctrl, *(() if is_roomy else common), *modifiers, *rare, shortcut_key(typist, "find")
    more = board_tile("modifiers", _("Ctrl, Alt, Home"), partial(Board, _("More keys"), rest))
    way_out = way_out or done_key()
    if not is_roomy:
        return Board(_("Keys"), (enter, up, tab, right, way_out, down, more, left), places=ring())
    tiles = enter, common[0], up, common[1], tab, right, way_out, common[2], down, common[3], more, left
    return Board(_("Keys"), tiles, places=ring(5))


def _as_typed(typist: Typist, character: str) -> str:
    return character.upper() if typist.wants_capital and len(character.upper()) == 1 else character
