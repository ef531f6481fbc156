"""numba's cache of compiled code, made to bear a full, read-only or damaged disk. Its own raises at each of these."""

import contextlib
import sys
from pathlib import Path
from typing import Any

from numba.core import caching

from gazectl.common.compiling import compiler_log


def _shared_in_a_bundle(locator: Any) -> type:
    """numba stamps a bundle's code by its program, so gazectl.exe and gazectlw.exe would wipe each other's."""

    def get_source_stamp(self: Any) -> Any:
        if not getattr(sys, "frozen", False):
            return locator.get_source_stamp(self)
        program = Path(sys.executable)
        status = program.with_stem(program.stem.removesuffix("w")).stat()
        return status.st_mtime, status.st_size

    return type(locator.__name__, (locator,), {"get_source_stamp": get_source_stamp})


def _read_only(locator: Any) -> type:
    def ensure_cache_path(self: Any) -> None:
        Path(self.get_cache_path()).stat()

    return type(f"ReadOnly{locator.__name__}", (locator,), {"ensure_cache_path": ensure_cache_path})


_LOCATORS = (caching.UserProvidedCacheLocator, caching.InTreeCacheLocator, caching.UserWideCacheLocator)
_WRITABLE = tuple(map(_shared_in_a_bundle, _LOCATORS))


class _Places(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (*_WRITABLE, *map(_read_only, _WRITABLE))


class _ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Places

    def load_overload(self, *key: Any) -> Any:
        code = None
        try:
            code = super().load_overload(*key)
        except Exception:  # A file that a power cut left half written can fail to unpickle in any way.
            with contextlib.suppress(OSError):
                self.flush()
        if code is None:
            compiler_log.debug("Compiling %r", self)
        return code

    def save_overload(self, *entry: Any) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(*entry)


def keep_on_disk(dispatcher: Any) -> None:
    """As `cache=True` does. Where there is no folder for it, the function is compiled at each start."""
    with contextlib.suppress(OSError, RuntimeError, AttributeError):  # The last with NUMBA_DISABLE_JIT.
        dispatcher._cache = _ForgivingCache(dispatcher.py_func)
