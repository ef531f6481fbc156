"""The file that holds one language's pages. Format 1 had plain phrases only, and reads as format 2."""

import json
import re
from dataclasses import fields

from gazectl.common.i18n import _
from gazectl.text.phrases.pages import Pages, Phrase, PhraseError, tidied

LARGEST_FILE_BYTES = 32 << 20
_FIELDS = tuple(each.name for each in fields(Phrase))
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_PICTURE = re.compile(r"(\w[\w .-]*)?")
"""A bare name, so that no other file can be shown, exported or deleted as a picture."""


def phrases_file(pages: Pages) -> bytes:
    """A phrase to a line, for someone who edits it by hand."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    written = (
        f"  {encode(title)}: [\n" + ",\n".join(f"    {encode(_stored(each))}" for each in phrases) + "\n  ]"
        for title, phrases in pages.items()
    )
    content = ('{"format": 2, "pages": {\n' + ",\n".join(written) + "\n}}\n").encode()
    if len(content) > LARGEST_FILE_BYTES:
        raise ValueError(_("The phrases would take over {limit} MB: remove some pages", limit=LARGEST_FILE_BYTES >> 20))
    return content


def phrases_in(content: bytes) -> Pages:
    """A file that someone may have edited by hand. A ValueError names the line and the cause."""
    if len(content) > LARGEST_FILE_BYTES:
        raise ValueError(_("it is over {limit} MB", limit=LARGEST_FILE_BYTES >> 20))
    try:
        # Objects stay tuples of pairs, so that a title which stands twice loses neither page.
        return _pages_in(parsed_json(content, object_pairs_hook=tuple))
    except PhraseError as error:
        text = content.decode(json.detect_encoding(content))
        places = (each.start() for each in _STRING.finditer(text) if json.loads(each[0], strict=False) == error.about)
        line = text.count("\n", 0, next(places, 0)) + 1
        raise ValueError(_("line {line}: {error}", line=line, error=error)) from None


def parsed_json(content: bytes, object_pairs_hook: type | None = None) -> object:
    """Numbers stay as they were written. A ValueError names the line and the cause, and quotes nothing."""
    try:
        text = content.decode(json.detect_encoding(content))
        return json.loads(text, object_pairs_hook=object_pairs_hook, parse_int=str, parse_float=str, strict=False)
    except UnicodeDecodeError as error:
        line, cause = content.count(b"\n", 0, error.start) + 1, _("The file is not saved as UTF-8")
    except json.JSONDecodeError as error:
        line, cause = (
            error.lineno,
            _("A comma, bracket or quotation mark is wrong at or before column {column}", column=error.colno),
        )
    except RecursionError:
        line, cause = 1, _("There are brackets within brackets")
    raise ValueError(_("line {line}: {error}", line=line, error=cause))


def _stored(phrase: Phrase) -> str | dict[str, str]:
    given = {name: value for name in _FIELDS if (value := getattr(phrase, name))}
    return given if len(given) > 1 else phrase.label


def _pages_in(stored: object) -> Pages:
    top = dict(stored) if isinstance(stored, tuple) else {}
    if top.get("format", "2") not in ("1", "2"):
        raise PhraseError(_('"format" must be 1 or 2, or the file is from a newer gazectl'), "format")
    if not isinstance(top.get("pages"), tuple):
        raise PhraseError(_('The file must hold "pages": {"A title": ["A phrase", "Another"]}'), "pages")
    return tidied(
        (title, [_phrase_in(line, title) for line in (lines if isinstance(lines, list) else [lines])])
        for title, lines in top["pages"]
    )


def _phrase_in(line: object, title: str) -> Phrase:
    if isinstance(line, str):
        return Phrase(line)
    given = dict(line) if isinstance(line, tuple) else {}
    if "label" not in given or not all(name in _FIELDS and isinstance(value, str) for name, value in given.items()):
        forms = _('each in quotation marks, or as {"label": "…"} with "says", "picture" or "opens"')
        raise PhraseError(_("This page must be a list of phrases, {forms}", forms=forms), title)
    if not _PICTURE.fullmatch(given.get("picture", "")):
        raise PhraseError(_("A picture must be the name of a file in the folder of pictures"), given["picture"])
    return Phrase(**given)
