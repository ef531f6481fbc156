"""The keyboard's keys: what each says and does, and where it may be used."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from gazectl.actions.config.commands import COMMANDS
from gazectl.actions.interaction import Outcome, Push
from gazectl.actions.interactions.boards.board import Tile
from gazectl.actions.interactions.writing.glancing import fit_keys
from gazectl.actions.interactions.writing.typist import MODIFIERS
from gazectl.actions.interactions.writing.words import Writer
from gazectl.actions.messages.output import ShortcutName, Sound
from gazectl.actions.messages.writing import ForgetWords, Speak
from gazectl.common.i18n import N_, _
from gazectl.common.values import Value


class Key(Value):
    """With no act, it is a modifier, a shortcut, or the key of that name on a real keyboard."""

    label: str
    icon: str = ""
    act: Callable[[Writer], Outcome] | None = None
    detail: str = ""


KEYS = {name: Key(kind.label, kind.icon) for name, kind in COMMANDS.items()} | {
    "page:glances": Key(N_("Whole words"), "keyboard"),
    "page:letters": Key(N_("Spell"), "spell-check"),
    "page:digits": Key("1 2 3"),
    "page:signs": Key("@ # % & = …"),
    "page:keys": Key(N_("Keys"), "command"),
    "return": Key(N_("Done"), "check", lambda w: []),
    "close": Key(N_("Close keyboard"), "x", Writer.close),
    "go_on": Key(N_("Go on writing"), "keyboard", partial(Writer.set_aside, aside=None)),
    "screen": Key(N_("Screen"), "monitor", partial(Writer.set_aside, aside="screen")),
    "write_here": Key(N_("Write there"), "keyboard", lambda w: w.bind(w.focus.elsewhere or w.field) + w.fit_field()),
    "fit": Key(N_("Fit the keys to my eyes"), "locate-fixed", lambda w: [Push(fit_keys(w.situation, w.memory))]),
    "private": Key(N_("Turn Private on"), "eye-off", Writer.switch_private, N_("Nothing is shown or learned")),
    "public": Key(N_("Turn Private off"), "eye", Writer.switch_private),
    "forget_all": Key(N_("Yes, forget them all"), "", lambda w: [ForgetWords(), Sound("click")]),
    "forget_word": Key("", "", lambda w: [ForgetWords(w.learned_word), Sound("click")], N_("Forget this word")),
    "stop": Key(N_("Stop speaking"), "square", lambda w: [Speak()]),
    "wait": Key(N_("Wait, please"), "hand", lambda w: [Speak(w.phrasebook.stock.wait)]),
    "clear": Key(N_("Start again"), "undo-2", Writer.start_afresh),
    "space": Key(N_("Space"), "space", lambda w: w.character(" ")),
    "backspace": Key(N_("Backspace"), "delete", Writer.backspace),
    "delete_word": Key(N_("Delete word"), "delete", Writer.delete_word),
    "spell_it": Key(N_("Spell it"), "", Writer.spell_instead, N_("Its first letters may do")),
    "case": Key(N_("Capitals"), "", lambda w: w.send(w.draft.change_case()), N_("word, Word, WORD")),
    "interrupt": Key(N_("Ctrl+C"), "", lambda w: w.press("ctrl", "c")),
    "terminal_paste": Key(N_("Paste"), "clipboard-paste"),
    "find": Key(N_("Find"), "search"),
    "tab": Key(N_("Tab"), "arrow-right-to-line"),
    **{name: Key(label) for name, label in (("delete", N_("Delete")), ("home", N_("Home")), ("end", N_("End")))},
    **{
        name: Key(label)
        for name, label in (*MODIFIERS.items(), *zip(("left", "up", "right", "down"), "←↑→↓", strict=True))
    },
}
EMOJI = {
    "🙂": Key(N_("smile"), "smile"),
    "😂": Key(N_("laugh"), "laugh"),
    "😢": Key(N_("tears"), "frown"),
    "👍": Key(N_("good"), "thumbs-up"),
    "🙏": Key(N_("thanks"), "hand-heart"),
    "💙": Key(N_("love"), "heart"),
    "😘": Key(N_("kiss"), "message-circle-heart"),
}
"""Drawn as icons, since not every desktop has a font for them."""
UNITS = {"sentence": N_("Sentence"), "word": N_("Word"), "line": N_("Line")}
STAYING = ("left", "up", "right", "down", "delete")
"""Their board stays, for the next."""


def may_use(writer: Writer, name: str) -> bool:
    in_terminal = writer.field.kind == "terminal"
    conditions = {
        ("page:glances", "fit"): writer.can_glance,
        ("move", "copy", "cut", "select_all"): writer.can_select,
        ("interrupt", "terminal_paste"): in_terminal,
        ("save", "paste"): not (in_terminal or writer.for_the_voice),  # In a terminal, Ctrl+S stops the output.
        ("tab", "screen"): not writer.for_the_voice,
        ("private",): not (writer.for_the_voice or writer.memory.is_private),
        ("public",): writer.is_secret and writer.memory.is_private,
        ("spell_it",): writer.has_failed_before,
        ("undo",): not writer.has_failed_before,
    }
    return all(holds for names, holds in conditions.items() if name in names)


def key_tile(writer: Writer, name: str, selects: bool = False) -> Tile:
    """`selects`: a move selects what it passes over."""
    which: Any
    kind, which = name.partition(":")[::2]
    if len(name) == 1:
        return Tile(f"character:{name}", writer.as_typed(name), partial(writer.character, name))
    if kind == "sign":
        return Tile(name, which, partial(writer.sign, which))
    if kind == "emoji":
        return Tile(name, _(EMOJI[which].label), partial(writer.add_word, which), icon=EMOJI[which].icon)
    if kind in UNITS:
        return Tile(name, _(UNITS[kind]), partial(writer.move, kind, which, selects), icon=f"arrow-{which}", stays=True)
    key = replace(KEYS[name], detail=N_("on")) if name in writer.held else KEYS[name]
    use: Any = (
        writer.shortcut if name in get_args(ShortcutName) else writer.toggle if name in MODIFIERS else writer.press
    )
    act = partial(key.act, writer) if key.act else partial(writer.turn_to, which) if which else partial(use, name)
    label = _(key.label) or writer.learned_word
    return Tile(name, label, act, _(key.detail), key.icon, stays=name in STAYING, speaks=name == "wait")
