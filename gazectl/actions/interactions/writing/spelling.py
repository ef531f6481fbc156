"""The pads for single characters and keys. A character takes two picks: its group, and then itself."""

from collections.abc import Callable
from functools import partial

from gazectl.actions.interactions.writing.pad import BACK, RING_KEYS, Pad, PadKey, paged_pad
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.text.languages import Language

GROUP = RING_KEYS - 1
SIGN_GROUPS = ("12345.,", "67890-+", "?!':;\"/", "@_#&()*", "=%$<>\\|", "[]{}~^`")
_KEYS = {"enter": "Enter", "up": "↑", "tab": "Tab", "right": "→", "down": "↓", "left": "←"}
_MODIFIERS = {"ctrl": "Ctrl", "alt": "Alt", "cmd": "Cmd or Win", "shift": "Shift", "caps": "Caps Lock"}
_RARER_KEYS = {"esc": "Esc", "delete": "Delete", "home": "Home", "end": "End"}


def letter_groups(language: Language) -> list[str]:
    """In the alphabet's order, which everyone knows, and filled up with the commonest signs."""
    letters = ("".join(sorted("".join(language.rows))) + "'.")[: 4 * GROUP]
    return [letters[start : start + GROUP] for start in range(0, len(letters), GROUP)]


def character_key(typist: Typist, character: str) -> PadKey:
    return PadKey(f"character:{character}", _as_typed(typist, character), partial(typist.character, character))


def group_key(typist: Typist, group: str, open_group: Callable[[str], Pad]) -> PadKey:
    return PadKey(f"group:{group}", " ".join(_as_typed(typist, each) for each in group), partial(open_group, group))


def accents_pad(typist: Typist, language: Language) -> Pad:
    return paged_pad("Accents and other signs", [character_key(typist, each) for each in language.accents])


def modifier_key(typist: Typist, name: str) -> PadKey:
    return PadKey(name, _MODIFIERS[name], partial(typist.toggle, name), "on" if name in typist.held else "", name)


def held_words(typist: Typist) -> list[str]:
    return [label for name, label in _MODIFIERS.items() if name in typist.held]


def keys_pad(typist: Typist) -> Pad:
    """The arrows lie where they point."""
    keys = [
        PadKey(name, label, partial(typist.press, name), stays=name not in ("enter", "tab"))
        for name, label in _KEYS.items()
    ]
    rarer = [
        *(modifier_key(typist, name) for name in _MODIFIERS),
        *(PadKey(name, label, partial(typist.press, name)) for name, label in _RARER_KEYS.items()),
    ]
    more = PadKey("modifiers", "Ctrl, Alt, Esc…", partial(paged_pad, "More keys", rarer))
    done = PadKey(BACK.name, "Done", list, icon="keep")  # Not BACK itself, which would push the arrows along.
    return Pad("Keys", (*keys[:4], done, keys[4], more, keys[5]))


def _as_typed(typist: Typist, character: str) -> str:
    return character.upper() if typist.wants_capital and len(character.upper()) == 1 else character
