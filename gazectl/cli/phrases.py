import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gazectl.cli.options import check_replaceable, force_option
from gazectl.common.i18n import _, ngettext
from gazectl.daemon import control, paths
from gazectl.text.languages import LANGUAGES

if TYPE_CHECKING:
    from gazectl.text.phrases.store import PhraseStore

language_option = click.option(
    "--language", type=click.Choice(LANGUAGES), help="Whose phrases; by default, those of the language in use."
)


@click.group()
def command() -> None:
    """Bring boards from another communication aid, or take the phrases along."""


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@language_option
def import_(file: Path, language: str | None) -> None:
    """Add the boards of an Open Board file (.obf or .obz). It replaces nothing."""
    from gazectl.text.phrases.open_board.reading import read_boards
    from gazectl.text.phrases.pages import every_phrase, first_pages, with_added

    store = _store(language)
    found = read_boards(file, store.language, _svg_to_png)
    before, after = store.change(lambda pages: with_added(pages, found.pages), found.pictures)
    with contextlib.suppress(control.NotRunningError):
        control.ask("load-phrases")
    if added := len([*every_phrase(after)]) - len([*every_phrase(before)]):
        changed = {title for title in after if after[title] != before.get(title)}
        phrases = ngettext("{count:,} phrase", "{count:,} phrases", added)
        click.echo(_("Added {phrases} on {pages}.", phrases=phrases, pages=_pages(len(changed))))
        if first := [title for title in first_pages(after) if title in changed]:
            click.echo(_("On Talk, look under: {pages}", pages=", ".join(first[:5]) + ", …" * bool(first[5:])))
    else:
        click.echo(_("Added nothing: all of its phrases are there already."))
    for what, count in found.left_out.items():
        click.echo(_("Left out: {what}: {count:,}", what=_(what), count=count))


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@language_option
@force_option
def export(file: Path, language: str | None, force: bool) -> None:
    """Write every page, with its pictures and links, to an .obz file."""
    from gazectl.common.files import replacing
    from gazectl.text.phrases.open_board.writing import write_boards

    check_replaceable(file, force)
    if not file.parent.is_dir():
        raise ValueError(_("There is no folder {parent}: make it, or choose another", parent=file.parent))
    store = _store(language)
    pages = store.pages()
    with replacing(file) as written:
        write_boards(written, pages, store.pictures, store.language)
    click.echo(
        _(
            "Wrote {pages} to {file}. It holds the sentences that the user has saved.",
            pages=_pages(len(pages)),
            file=file,
        )
    )


def _store(language: str | None) -> "PhraseStore":
    from gazectl.text.phrases.store import PhraseStore

    return PhraseStore(paths.writing_dir(), language or _language_in_use(), read_only=True)


def _language_in_use() -> str:
    from gazectl.calibration.profiles.store import ProfileStore
    from gazectl.daemon.language import language_of
    from gazectl.settings import SettingsError, SettingsFile

    try:
        return language_of(SettingsFile(paths.settings_file()).load(ProfileStore(paths.profiles_dir()).in_use()))
    except SettingsError as error:
        raise ValueError(_("{error}. Or name the language, with --language", error=error)) from None


def _svg_to_png(drawing: bytes, side_px: int) -> bytes:
    from gazectl.ui.svg import svg_to_png  # Only a set with such drawings waits for Qt.

    return svg_to_png(drawing, side_px)


def _pages(count: int) -> str:
    return ngettext("{count:,} page", "{count:,} pages", count)
