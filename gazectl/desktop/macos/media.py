"""Pause whatever is playing.

macOS has no public way: the media key is a toggle that could start a film, and scripting a player brings up a consent
dialog that needs a hand. So this uses the private framework behind Now Playing, where pause is no toggle.
"""

import ctypes

from gazectl.actions.messages.output import MediaRequest
from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError

MEDIA_REMOTE = "/System/Library/PrivateFrameworks/MediaRemote.framework/MediaRemote"
PAUSE = 1


def pause() -> None:
    if not ctypes.CDLL(MEDIA_REMOTE).MRMediaRemoteSendCommand(PAUSE, None) & 0xFF:
        raise DesktopError(_("macOS refused to pause the player: use a command that pauses it instead"))


def perform(request: MediaRequest) -> bool:
    """False: the system heeds the media keys, so everything is left to them."""
    return False
