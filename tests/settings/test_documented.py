"""The manual names every setting, with its true default."""

import re

import pytest

from gazectl.actions.config.commands import COMMANDS
from gazectl.actions.config.settings import AutoOff, Settings
from gazectl.actions.config.triggers import TRIGGERS
from gazectl.settings import SettingsFile


@pytest.fixture
def manual(pytestconfig):
    folder = pytestconfig.rootpath / "docs" / "reference"
    pages = (folder / f"{name}.md" for name in ("settings", "gestures", "sleepiness"))
    return "\n".join(page.read_text(encoding="utf-8") for page in pages)


def test_every_name_is_documented(manual):
    names = {*Settings.__dataclass_fields__, *AutoOff.__dataclass_fields__, *TRIGGERS, *COMMANDS}
    assert names - set(re.findall(r"`\[?(\w+)\]?`", manual)) == set()


def test_the_defaults_are_as_stated(manual, tmp_path):
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \|", manual.split("## Bindings")[0], re.MULTILINE)
    assert len(rows) > 10
    path = tmp_path / "settings.toml"
    path.write_text("\n".join(f"{key} = {value}" for key, value in rows), encoding="utf-8")
    assert SettingsFile(path).load() == Settings()
