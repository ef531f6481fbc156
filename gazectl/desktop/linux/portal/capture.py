"""Read one picture from a shared monitor's PipeWire stream, through GStreamer's command line."""

import shutil
import subprocess
from functools import cache

from gazectl.common.i18n import N_, _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.portal.grant import SCREEN_CAST, Grant, Stream
from gazectl.desktop.system import programs

HOW_TO_INSTALL = N_("install gstreamer1.0-tools, gstreamer1.0-pipewire and gstreamer1.0-plugins-good")
PIPELINE = "pipewiresrc fd=0 path={} num-buffers=1 ! videoconvert ! pngenc compression-level=0 ! fdsink"
# gazectl's windows stand still while it waits for the picture.
TIMEOUT_S = 8.0


@cache
def is_installed() -> bool:
    return bool(shutil.which("gst-launch-1.0"))


def png_of(grant: Grant, stream: Stream) -> bytes:
    with grant.bus.call(SCREEN_CAST, "OpenPipeWireRemote", "oa{sv}", grant.session, {})[0] as remote:
        try:
            return subprocess.check_output(
                ["gst-launch-1.0", "--quiet", *PIPELINE.format(stream.node).split()],
                stdin=remote.fileno(),
                stderr=subprocess.DEVNULL,
                env=programs.environment(),
                timeout=TIMEOUT_S,
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise DesktopError(
                _("The screen cannot be read, so clicks are nudged: {remedy}", remedy=_(HOW_TO_INSTALL))
            ) from error
