"""Pause whatever is playing. The media key would not do: it is a toggle, and could start a film."""

import asyncio

from gazectl.actions.messages.output import MediaRequest
from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError

PLAYING = 4
TIMEOUT_S = 5.0


def pause() -> None:
    if refused := asyncio.run(asyncio.wait_for(_pause_sessions(), TIMEOUT_S)):
        raise DesktopError(_("{refused} could not be paused: restart that player", refused=", ".join(refused)))


async def _pause_sessions() -> list[str]:
    from winrt.windows.media.control import GlobalSystemMediaTransportControlsSessionManager as Manager

    return [
        session.source_app_user_model_id
        for session in (await Manager.request_async()).get_sessions()
        if session.get_playback_info().playback_status == PLAYING and not await session.try_pause_async()
    ]


def perform(request: MediaRequest) -> bool:
    """False: the system heeds the media keys, so everything is left to them."""
    return False
