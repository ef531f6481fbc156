"""Brings the catalogues up to date with the source, compiles them, and lists what is missing or wrong in them.

Run `.venv/bin/python scripts/translate.py`. With a language's code after that, it also begins a catalogue for it.
"""

import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from gazectl.common.i18n import CATALOGUES, DOMAIN

PACKAGE = CATALOGUES.parent
MARKS = {"_": None, "N_": None, "ngettext": (1, 2)}
KEPT = re.compile(r"""\{[^{}]*\}|`[^`]*`|(?<!\w)--[a-z-]+|(?<!\S)"[a-z_0-9+]+"|: """)
"""What a translation must hold too: places, what is to be typed, and the colon between a cause and its remedy."""


def in_the_source() -> Catalog:
    template = Catalog(project=DOMAIN)
    for file, message in _messages():
        template.add(message, locations=[(file.relative_to(PACKAGE.parent).as_posix(), None)])
    for message in template:
        message.flags -= {"python-format", "python-brace-format"}  # Babel guesses these, and `faults` is stricter.
    return template


def _messages() -> Iterator[tuple[Path, str | tuple[str, ...]]]:
    from gazectl.cli import cli
    from gazectl.cli.help import every_command, help_of

    for file in sorted(PACKAGE.rglob("*.py")):
        if "common.i18n import" in file.read_text("utf-8"):
            yield from ((file, found[1]) for found in extract_from_file("python", file, MARKS))
    for file in sorted(PACKAGE.glob("settings/boards/*.toml")):
        yield from ((file, label) for label in tomllib.loads(file.read_text("utf-8"))["tiles"])
    for command in every_command(cli):
        helps = map(help_of, [] if command.hidden else [command, *command.params])
        yield from ((PACKAGE / "cli" / "help.py", words) for words in helps if words)


def catalogue_files() -> dict[str, Path]:
    return {file.parents[1].name: file for file in sorted(CATALOGUES.glob(f"*/LC_MESSAGES/{DOMAIN}.po"))}


def read(file: Path) -> Catalog:
    with file.open("rb") as opened:
        return read_po(opened, abort_invalid=True)


def compile_catalogue(file: Path) -> None:
    with file.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, read(file))


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    for wanted in list(template)[1:]:
        if fault := _fault(wanted, catalogue.get(wanted.id)):
            yield f"{fault}: {wanted.id!r}"


def _fault(wanted: Message, message: Message | None) -> str | None:
    forms = message and (message.string if message.pluralizable else [message.string])
    if not (message and forms and all(forms)):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    kept = Counter(KEPT.findall(wanted.id[-1] if wanted.pluralizable else wanted.id))
    for form in forms:
        has = Counter(KEPT.findall(form))
        if ": " not in kept:
            del has[": "]
        if has != kept:
            return f"differs in {' '.join((has - kept) + (kept - has))}"
    return None


def main(new_codes: list[str]) -> int:
    template, found = in_the_source(), []
    for code in sorted({*new_codes, *catalogue_files()}):
        file = CATALOGUES / code / "LC_MESSAGES" / f"{DOMAIN}.po"
        catalogue = read(file) if file.exists() else Catalog(code, DOMAIN, project=DOMAIN, fuzzy=False)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as opened:
            write_po(opened, catalogue, width=120, include_lineno=False, ignore_obsolete=True)
        compile_catalogue(file)
        found += [f"{code}: {fault}" for fault in faults(catalogue, template)]
    print(*found, f"{len(template)} messages, {len(found)} faults", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
