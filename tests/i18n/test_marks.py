"""Every word for a user or carer is marked, as far as the source shows, and marked so that it can be translated."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

from gazectl.actions.interactions.writing.keys import KEYS
from gazectl.actions.interactions.writing.layouts import LAYOUTS
from gazectl.calibration.wizard.page import Stage

PACKAGE = Path(__file__).parents[2] / "gazectl"
MARKS = ("_", "N_", "ngettext")
NOT_FOR_USERS = ("vision/", "simulation/", "demo/", "api.py", "__init__.py", "text/glances/", "text/lists/")
"""Their errors are for programmers, and their other words are data."""
ALWAYS_FOR_USERS = ("actions/", "ui/", "calibration/wizard/")
"""Here one word with a capital is a label. Elsewhere it is more often a name in a system's interface."""
SENTENCE = re.compile(r"\b[A-Za-z][a-z']+ [a-z']+ [a-z']+\b")
LABEL = re.compile(r"[A-Z][a-z]+(…| [a-z ]+)?")
NOT_SHOWN = re.compile(r"log\.\w+|re\.\w+|TypeVar|TypeError|import_module|click\.option|.*\.setStyleSheet")
ONLY_LOGGED = ("ui/svg.py", "text/languages.py", "desktop/speech/microphone.py", "desktop/linux/pipewire/")
ONLY_LOGGED += ("desktop/windows/elevation.py", "desktop/windows/shared_camera.py")
NAMES = {*get_args(Stage), "English", "Deutsch", "visual studio code", "wlroots virtual pointer", "it gives no picture"}
FOR_PROGRAMS = ("[Desktop Entry]", "on run argv")


@cache
def modules():
    sources = {file.relative_to(PACKAGE).as_posix(): file.read_text("utf-8") for file in PACKAGE.rglob("*.py")}
    return {file: ast.parse(source) for file, source in sources.items() if not file.startswith(NOT_FOR_USERS)}


def is_call(node, *names):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in names


def name_of(node):
    return f"{name_of(node.value)}.{node.attr}" if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def unmarked_strings(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    if is_call(node, *MARKS) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    if isinstance(node, ast.Call) and NOT_SHOWN.fullmatch(name_of(node.func)):
        return
    if isinstance(node, ast.Subscript) and getattr(node.value, "id", None) == "Callable":
        return
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and name not in ("annotation", "returns"):
                yield from unmarked_strings(child)


def unmarked_words(file, tree):
    for text in unmarked_strings(tree):
        if SENTENCE.search(text) or (file.startswith(ALWAYS_FOR_USERS) and LABEL.fullmatch(text)):
            yield text


def misuses(node, is_in_function=False):
    if is_call(node, "_", "ngettext") and not is_in_function:
        yield node.lineno, "it is translated before the language is known"
    if is_call(node, *MARKS) and isinstance(node.args[0], ast.JoinedStr):
        yield node.lineno, "an f-string is in no catalogue"
    if is_call(node, "_") and node.keywords and isinstance(node.args[0], ast.Constant):
        places = {name for _text, name, _spec, _conversion in Formatter().parse(node.args[0].value) if name}
        if places != {keyword.arg for keyword in node.keywords}:
            yield node.lineno, "its places and its values differ"
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        is_in_function = True
        if hides_the_mark(node) and any(is_call(each, "_") for each in ast.walk(node)):
            yield node.lineno, "a variable hides `_`"
    for child in ast.iter_child_nodes(node):
        yield from misuses(child, is_in_function)


def hides_the_mark(node):
    """A comprehension's or an inner function's variables are its own."""
    return any(
        getattr(child, "arg", None) == "_"
        or (getattr(child, "id", None) == "_" and isinstance(child.ctx, ast.Store))
        or (not isinstance(child, ast.comprehension | ast.FunctionDef | ast.Lambda) and hides_the_mark(child))
        for child in ast.iter_child_nodes(node)
    )


def is_a_list_of_tiles(text):
    return set(filter(str.isalpha, text.split())) <= {*KEYS, *LAYOUTS, "speak"} and text.islower()


def test_no_sentence_or_label_is_unmarked():
    found = [
        f"{file}: {text}"
        for file, tree in modules().items()
        if not file.startswith(ONLY_LOGGED)
        for text in unmarked_words(file, tree)
        if not (text in NAMES or text.startswith(FOR_PROGRAMS) or is_a_list_of_tiles(text))
    ]
    assert not found, "\n".join(found)


def test_no_mark_is_misused():
    assert [f"{file}:{line}: {why}" for file, tree in modules().items() for line, why in misuses(tree)] == []


@pytest.mark.parametrize("source", ['Tile("x", "Close")', 'raise OSError(f"{path} is not a file")'])
def test_an_unmarked_string_is_noticed(source):
    assert list(unmarked_words("ui/new.py", ast.parse(source)))


@pytest.mark.parametrize(
    "source",
    [
        'TITLE = _("Close")',
        'def f(): return _(f"{n} left")',
        'def f(): return _("{n} left", count=1)',
        'def f(pair):\n a, _ = pair\n return _("Close")',
    ],
)
def test_a_misused_mark_is_noticed(source):
    assert list(misuses(ast.parse(source)))
