import errno
import importlib
import sys
import tempfile

import pytest
from numba.core import caching

SOURCE = "from gazectl.vision.maths.compiled import compiled\n@compiled\ndef twice(x):\n    return 2 * x\n"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Imports a compiled function afresh, and says whether it came from the cache."""
    monkeypatch.setattr(caching.config, "CACHE_DIR", "")
    (tmp_path / "hot.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)

    def start():
        monkeypatch.delitem(sys.modules, "hot", raising=False)
        twice = importlib.import_module("hot").twice
        assert twice(21) == 42
        return bool(twice.stats.cache_hits)

    return start


def refusing(number):
    def refuse(*arguments, **options):
        raise OSError(number, "refused")

    return refuse


def test_a_cache_that_has_become_read_only_is_still_read(start, monkeypatch):
    assert not start()
    monkeypatch.setattr(tempfile, "TemporaryFile", refusing(errno.EROFS))
    assert start()


def test_a_full_disk_costs_only_the_cache(start, monkeypatch):
    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", refusing(errno.ENOSPC))
    assert not start() and not start()


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_made_again(start, tmp_path, suffix):
    start()
    [file] = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(b"")
    assert not start() and start()


def test_a_bundles_two_programs_share_one_cache_until_an_upgrade(start, tmp_path, monkeypatch):
    def start_as(name):
        monkeypatch.setattr(sys, "executable", str(tmp_path / name))
        return start()

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    (tmp_path / "gazectl.exe").write_text("with a console")
    (tmp_path / "gazectlw.exe").write_text("without")
    assert [start_as(name) for name in ("gazectl.exe", "gazectlw.exe", "gazectl.exe")] == [False, True, True]
    (tmp_path / "gazectl.exe").write_text("the next version")
    assert not start_as("gazectlw.exe")
