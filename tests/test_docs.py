"""Every command, setting, label and link in the manual exists, and every command and option is in the manual."""

import re
import shlex
from functools import cache
from pathlib import Path

import click
import pytest

from gazectl.actions.messages.queries import ProgramFound
from gazectl.cli import cli
from gazectl.settings import SettingsFile
from gazectl.settings.program_boards import with_tiles
from scripts import translate

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}
COMMAND = r"(?:gazectl|scripts/run)(?: [^`\n]*)?"


def blocks(text, *languages):
    return [code for language, code in re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S) if language in languages]


def command_lines(text):
    yield from re.findall(f"`({COMMAND})`", text)
    for block in blocks(text, "", "sh", "console"):
        yield from re.findall(rf"^(?:\$ )?({COMMAND})$", block, re.M)


def check(command, words):
    """Parses as the command would, except that prose may leave out what is required."""
    if words[:1] in (["--help"], ["--version"]):
        return
    if isinstance(command, click.Group) and words:
        for name in words[0].split("|"):
            assert name in command.commands, f"there is no command {name}"
            check(command.commands[name], words[1:])
    elif words:
        try:
            command.make_context("gazectl", list(words))
        except (click.MissingParameter, click.BadOptionUsage):
            return


def all_commands(group=cli, above=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from all_commands(command, (*above, name))
        elif not command.hidden:
            yield (*above, name), command


@cache
def on_the_screen():
    messages = translate.read(translate.catalogue_files()["de"])
    return {message.id.removesuffix("…") for message in messages if not message.pluralizable}


@pytest.mark.parametrize("page", PAGES)
def test_its_commands_parse(page):
    for line in command_lines(PAGES[page]):
        words = shlex.split(re.split(r" (?:\\?\||>|&&|#) ", line)[0].replace("\\|", "|"))
        check(cli, [word.strip("[]") for word in words[1:] if word != "…"])


@pytest.mark.parametrize("page", PAGES)
def test_its_settings_load(page, tmp_path):
    for block in blocks(PAGES[page], "toml"):
        (tmp_path / "settings.toml").write_text(block, "utf-8")
        if block.startswith("programs ="):
            assert not with_tiles(ProgramFound(""), tmp_path).problem
            continue
        for profile in (None, *re.findall(r"^\[profiles\.(\w+)", block, re.M)):
            SettingsFile(tmp_path / "settings.toml").load(profile)


@pytest.mark.parametrize("page", PAGES)
def test_its_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor


def test_every_command_and_option_is_in_the_manual():
    manual = "\n".join(PAGES.values())
    for names, command in all_commands():
        assert f"gazectl {names[0]}" in PAGES["docs/reference/commands.md"]
        assert re.search(rf"{' '.join(names)}|`{names[-1]}`", manual), names
        for option in command.params:
            assert not isinstance(option, click.Option) or option.hidden or option.opts[0] in manual, (names, option)


def test_the_readme_leads_to_every_page_and_some_page_shows_every_picture():
    assert [page for page in PAGES if page != "README.md" and f"]({page})" not in PAGES["README.md"]] == []
    manual = "\n".join(PAGES.values())
    assert [file.name for file in (ROOT / "docs" / "images").iterdir() if f"images/{file.name})" not in manual] == []


@pytest.mark.parametrize("page", [page for page in PAGES if page.startswith(("docs/guide", "docs/reference"))])
def test_its_words_in_bold_are_on_the_screen(page):
    assert set(re.findall(r"\*\*(.+?)\*\*", PAGES[page])) - on_the_screen() == set()
