"""Every word that a user or carer sees passes through here. A process speaks one language at a time."""

import gettext
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).parents[1] / "locale"
DOMAIN = "gazectl"

_catalogue = gettext.NullTranslations()


def use_language(code: str) -> None:
    """From now on. One that has no catalogue is English."""
    global _catalogue
    _catalogue = _catalogue_of(code)


@cache
def _catalogue_of(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [code], fallback=True)


def _(message: str, /, **values: object) -> str:
    """In the user's language, with `values` in the places that it names in braces. Never give it a user's own text."""
    words = message and _catalogue.gettext(message)  # The empty message would give the catalogue's header.
    return words.format_map(values) if values else words


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits the number, which stands in the place of `{count}`."""
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def N_(message: str) -> str:
    """Marks a message in a table, which is made before the language is known. Its reader passes it to `_`."""
    return message
