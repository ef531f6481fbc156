"""How gazectl starts another process of itself."""

import sys


def own_command(*arguments: str) -> list[str]:
    # -P: a folder named gazectl in the current directory must not be taken for the package.
    return [sys.executable, *([] if getattr(sys, "frozen", False) else ["-P", "-m", "gazectl"]), *arguments]
