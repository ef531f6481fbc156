"""The X keysym of each key, which Wayland uses too."""

NAMED = {
    "ctrl": 0xFFE3,
    "shift": 0xFFE1,
    "alt": 0xFFE9,
    "cmd": 0xFFEB,
    "enter": 0xFF0D,
    "esc": 0xFF1B,
    "space": 0x20,
    "tab": 0xFF09,
    "backspace": 0xFF08,
    "delete": 0xFFFF,
    "home": 0xFF50,
    "end": 0xFF57,
    "page_up": 0xFF55,
    "page_down": 0xFF56,
    "left": 0xFF51,
    "up": 0xFF52,
    "right": 0xFF53,
    "down": 0xFF54,
    "media_play_pause": 0x1008FF14,
    "media_volume_up": 0x1008FF13,
    "media_volume_down": 0x1008FF11,
    "media_volume_mute": 0x1008FF12,
    **{f"f{number}": 0xFFBD + number for number in range(1, 21)},
}
UNICODE = 0x01000000


def keysym(name: str) -> int:
    if len(name) > 1:
        return NAMED[name]
    return ord(name) if ord(name) <= 0xFF else UNICODE | ord(name)
