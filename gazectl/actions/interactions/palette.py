"""Eight large tiles around a neutral centre, so that one trigger is enough for everything."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from gazectl.actions.action import Choose
from gazectl.actions.commands import Command, CommandName, Mode, label_of
from gazectl.actions.context import Context
from gazectl.actions.feedback import Palette, Tile
from gazectl.actions.gestures.dwell import Dwell
from gazectl.actions.gestures.sample import GazeSample, Trail
from gazectl.actions.gestures.triggers import picks
from gazectl.actions.settings import POINTINGS
from gazectl.common.geometry import Pair, Rect
from gazectl.common.screens import Screen

CELLS = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1))
"""Clockwise, which is also the order of scanning."""
SCAN_S = 1.4
SCAN_ROUNDS = 2
PATIENCE_S = 12.0
CENTRE_S = 3.0
"""Resting on the centre this long closes it."""


@dataclass(frozen=True, slots=True)
class PalettePage:
    name: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """On settings that are being tried."""

    keep: bool


Pick = Command | Choose | Verdict | Literal["close"]
_Entries = Mapping[str, tuple[str, Pick | PalettePage]]


def _commands(*names: CommandName) -> _Entries:
    return {name: (label_of(name), name) for name in names}


def _page(name: str, label: str) -> _Entries:
    return {name: (f"{label}…", PalettePage(name))}


def _pages(context: Context, mode: Mode) -> dict[str, _Entries]:
    settings = context.settings
    pages: dict[str, _Entries] = {
        "trial": {"keep": ("Keep the new settings", Verdict(True)), "revert": ("Go back to the old", Verdict(False))}
    }
    if settings.want != "everything":
        other: CommandName = "watch" if mode == "read" else "read"
        return pages | {"main": _commands(other, "zoom_in", "zoom_out", "back", "pause", "attention", "calibrate")}
    dwell = ("Dwell: ask first" if settings.dwell_stays_armed else "Dwell: always on", not settings.dwell_stays_armed)
    own = [(f"own:{label}", (label, command)) for label, command in settings.tiles.items()]
    room = len(CELLS) - 1
    for start in range(0, len(own), room):
        rest = _page(f"own{start + room}", "More") if own[start + room :] else {}
        pages[f"own{start}"] = {**dict(own[start : start + room]), **rest}
    return pages | {
        "main": {
            **_commands("left_click", "double_click", "right_click", "read" if mode == "point" else "point", "drag"),
            **_page("edit", "Edit and keys"),
            **_commands("pause"),
            **_page("more", "More"),  # On the left, where the eyes are as it opens, so it must be harmless.
        },
        "edit": _commands("select", "copy", "paste", "undo", "enter", "esc", "back", "middle_click"),
        "more": {
            **_commands("type", "keyboard", "watch", "attention"),
            **_page("view", "Zoom and scroll"),
            **_page("set_up", "Set-up"),
            **(_commands("next_screen") if len(context.screens.all) > 1 else {}),
            **(_page("own0", "My tiles") if own else {}),
        },
        "view": _commands(
            "zoom_in", "scroll_up", "zoom_out", "scroll_right", "read", "scroll_down", "back", "scroll_left"
        ),
        "set_up": {
            **_commands("touch_up", "settings", "calibrate"),
            **_page("pointing", "Way to point"),
            **({"dwell": (dwell[0], Choose("dwell_stays_armed", dwell[1]))} if "dwell" in context.bindings else {}),
        },
        "pointing": {
            name: (label, Choose("pointing", name))
            for name, label in POINTINGS.items()
            if context.has_gaze or name in ("head", "joystick")
        },
    }


class Chooser:
    """An open palette."""

    def __init__(self, context: Context, screen: Screen, mode: Mode, page: str) -> None:
        self._context, self._rect = context, screen.rect
        self._pages = _pages(context, mode)
        self._dwells = "dwell" in context.bindings
        # Scanning needs a trigger that can be timed. With dwell alone, the bare pupils choose among the tiles.
        self._scanning = not context.good_gaze and any(picks(name) and name != "dwell" for name in context.bindings)
        self._scan_s = SCAN_S + 2 * context.abilities.slowness_s
        self.dwell = Dwell(context.settings.dwell_s)
        self._focus: str | None = None
        self._shown_s = self._centre_s = 0.0
        self._turn_to(page)

    @property
    def palette(self) -> Palette:
        return Palette(self._tiles, self._cell((1, 1)), self._focus, self._scanning)

    def update(self, sample: GazeSample) -> Pick | PalettePage | None:
        if sample.look is None and sample.gaze is None:
            return None
        self._shown_s += sample.dt
        if self._scanning:
            turn = int(self._shown_s / self._scan_s)
            self._focus = self._tiles[turn % len(self._tiles)].name
            self._foci.add(sample.t, self._focus)
            return "close" if turn >= SCAN_ROUNDS * len(self._tiles) else None
        place = self._place(sample)
        tile = self._tile_at(place) if place else None
        self._focus = tile.name if tile else None
        self._foci.add(sample.t, self._focus)
        self._centre_s = self._centre_s + sample.dt if place and self._cell((1, 1)).contains(place) else 0.0
        slowness_s = self._context.abilities.slowness_s
        if self._centre_s > CENTRE_S + 2 * slowness_s or self._shown_s > PATIENCE_S + 8 * slowness_s:
            return "close"
        if self._dwells:
            rested = self.dwell.update(sample.dt, tile.rect.centre if tile else self._rect.centre, radius=1)
            if not tile:
                self.dwell.restart()
            elif rested:
                return self.pick(sample.t)
        return None

    def pick(self, aim_t: float) -> Pick | PalettePage:
        focus = self._foci.at(aim_t)
        picked = self._entries[focus][1] if focus else "close"
        if isinstance(picked, PalettePage):
            self._turn_to(picked.name)
        return picked

    def _turn_to(self, page: str) -> None:
        self._entries = self._pages[page]
        cells = CELLS if len(self._entries) > 4 else CELLS[1::2] if len(self._entries) > 2 else CELLS[3::4]
        self._tiles = tuple(
            Tile(name, label, self._cell(cell))
            for (name, (label, _)), cell in zip(self._entries.items(), cells, strict=False)
        )
        self._focus = None
        self._foci: Trail[str | None] = Trail()
        self._shown_s = self._centre_s = 0.0
        self.dwell.spend()

    def _cell(self, cell: tuple[int, int]) -> Rect:
        rect = self._rect
        return Rect(*rect.at((cell[0] / 3, cell[1] / 3)), rect.width / 3, rect.height / 3)

    def _place(self, sample: GazeSample) -> Pair | None:
        if self._context.good_gaze:
            gaze = sample.gaze
            return self._rect.nearest(gaze) if gaze and self._rect.distance(gaze) < 2 * self._context.sigma_px else None
        look = sample.look
        return self._rect.nearest(self._rect.at((0.5 + look[0] / 2, 0.5 + look[1] / 2))) if look else None

    def _tile_at(self, place: Pair) -> Tile | None:
        # The tile in focus reaches a little further, so that a look at its border does not flicker.
        held = (tile for tile in self._tiles if tile.name == self._focus)
        sticky = next((tile for tile in held if tile.rect.distance(place) < 0.08 * tile.rect.height), None)
        return sticky or next((tile for tile in self._tiles if tile.rect.contains(place)), None)
