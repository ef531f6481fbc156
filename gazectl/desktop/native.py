"""This platform's modules. Each platform's folder has the same file names, and the same functions in them."""

import sys

if sys.platform == "win32":
    from gazectl.desktop.windows import autostart, camera, capture, checks, input, keyboard, media, power, sound, tree
elif sys.platform == "darwin":
    from gazectl.desktop.macos import autostart, camera, capture, checks, input, keyboard, media, power, sound, tree
else:
    from gazectl.desktop.linux import autostart, camera, capture, checks, input, keyboard, media, power, sound, tree

__all__ = ["autostart", "camera", "capture", "checks", "input", "keyboard", "media", "power", "sound", "tree"]
