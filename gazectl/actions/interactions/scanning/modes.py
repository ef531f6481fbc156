"""Point and Read mode, for someone who scans."""

from gazectl.actions.config.commands import COMMANDS
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Do, Interaction, Outcome, UserActed
from gazectl.actions.interactions.scanning.scan import Scan
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.scene import Notice, Scene, ShownScan, ShownTile
from gazectl.common.geometry import Rect
from gazectl.common.i18n import N_, _

READING: dict[str, str] = {"scroll_down": N_("Down"), "scroll_up": N_("Up"), "palette": N_("Menu")}
STRIP = Rect(0.88, 0.32, 0.12, 0.36)


class ScanPointMode(Interaction):
    """Nothing moves until a trigger opens the menu."""

    takes, is_timed = "bound", True

    def __init__(self, situation: Situation) -> None:
        self._situation = situation

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        if not trigger:
            return [Do("palette")] if self._situation.switch.steps else []
        command = self._situation.context.bindings[trigger.name]
        if command in ("left_click", "palette"):
            return [Do("palette")]
        return [] if trigger.repeats else [Do(command)]


class ScanReadMode(Interaction):
    """A trigger turns the page. Then three small tiles light up once, and ignoring them costs nothing."""

    takes, is_timed = "picks", True

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._scan: Scan[str] | None = None
        self._tap: Trigger | None = None

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        situation, trigger = self._situation, self._unless_held(trigger)
        if situation.switch.steps and not self._scan:
            self._scan = self._new_scan()
            return []
        scan = None if trigger and situation.steps_scans and self._scan and not self._scan.lit else self._scan
        command = scan.update(sample, trigger) if scan else "scroll_down" if trigger else None
        if scan and scan.is_over:
            self._scan = None
        if not command:
            return []
        self._scan = self._new_scan()
        return [*([UserActed()] if scan else []), Do(command)]  # An untimed blink may be part of a knock.

    def _unless_held(self, trigger: Trigger | None) -> Trigger | None:
        """Where holding steps, a press turns the page only once it has proved a tap."""
        switch, is_lit = self._situation.switch, self._scan and self._scan.lit
        if switch.steps:
            self._tap = None
        if self._situation.context.settings.hold_to_step and switch.picking.is_down and not is_lit:
            self._tap = trigger or self._tap
            return None
        trigger, self._tap = trigger or self._tap, None
        return trigger

    def _new_scan(self) -> Scan[str]:
        return Scan(self._situation, (), apart=list(READING), rounds=1, harmless=READING)

    def cancel(self) -> None:
        self._scan = self._tap = None

    def scene(self) -> Scene:
        situation, scan = self._situation, self._scan
        hint = _("{pick} to turn the page", pick=situation.context.pick_words) if situation.mode_is_new else ""
        notice = Notice(_("Read"), hint)
        if not scan:
            return (notice,)
        strip, share = situation.faced_screen.rect.part(STRIP), 1 / len(READING)
        rows = {name: strip.part(Rect(0, row * share, 1, share)) for row, name in enumerate(READING)}
        tiles = (ShownTile(key, _(READING[key]), rows[key], "", COMMANDS[key].icon, key in scan.lit) for key in rows)
        return ShownScan(tiles=tuple(tiles)), notice
