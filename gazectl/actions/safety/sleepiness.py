"""Awake, drowsy, asleep or away, judged against this user's own usual minute."""

from collections import deque
from dataclasses import dataclass, fields, replace
from statistics import median

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.closures import Closure, Closures
from gazectl.actions.gestures.timer import LOOK_S
from gazectl.actions.messages.state import Alertness, Sight
from gazectl.common.ramp import ramp
from gazectl.common.values import Value

MINUTE_S = 60
ASLEEP_S = 30.0
ASLEEP_SHARE = 0.8
AWAY_S = 120.0
"""Looking away counts as absence (Aldibaja, 1.2.2), and one look at the screen ends it."""
WAKING_S = 1.0
EVIDENCE_S = 15.0
"""With less of the minute seen, nothing is judged."""
LAST_BLINKS = 7
BRISK_BLINK_S = 0.15
"""No usual blink is taken to be shorter: that is a frame or two, so one frame more would seem a doubling."""
DROWSY_SCORE, ALERT_SCORE = 1.0, 0.4
WARY_S, WARY_BLINKS = 10, 3
"""A closure that would click is taken for the first microsleep if this short a past looks drowsy."""
WARY_SCORE = 0.75
AT_WORK_S = 8.0
"""No closure is taken for a microsleep this soon after a choice: working by blinks under low lids looks alike."""
BASELINE_S = 600.0
"""The usual minute follows the user this slowly, and only while they seem alert."""
OPENING_S, MOST_DROOP = 600.0, 0.12
"""Their usual opening follows this slowly, and never lags by more. Lids that are low for good are no sign of sleep."""
PRIOR_S = 30.0
"""How much watching the wizard's figures are worth."""
FIRST_WEIGHT = 4.0
"""How many seconds each of the first counts for, without the wizard's figures."""


@dataclass(slots=True)
class _Tally:
    """Sums over some stretch of time."""

    all_s: float = 0.0
    shut_s: float = 0.0
    judged_s: float = 0.0
    """Seen, and not within a deliberate closure."""
    nearly_shut_s: float = 0.0
    open_s: float = 0.0
    openness_s: float = 0.0
    averted_s: float = 0.0
    blinks: float = 0.0
    blinking_s: float = 0.0
    long_closures: float = 0.0

    @property
    def openness(self) -> float:
        return self.openness_s / self.open_s if self.open_s > 0 else 1.0

    def add(self, other: "_Tally", weight: float = 1.0) -> None:
        for name in _SUMS:
            setattr(self, name, getattr(self, name) + weight * getattr(other, name))


_SUMS = [field.name for field in fields(_Tally)]


class Signs(Value):
    perclos: float
    blink_s: float
    blinks_per_min: float
    openness: float
    long_per_min: float
    averted: float
    """The share of time looking away or absent."""

    def score(self, usual: "Signs") -> float:
        """1 is drowsy. Only PERCLOS can reach that alone: every other sign has innocent causes too."""
        return (
            1.0 * ramp(self.perclos - usual.perclos, 0.04, 0.15)
            + 0.7 * ramp(self.blink_s / max(usual.blink_s, BRISK_BLINK_S), 1.2, 1.7)
            + 0.5 * ramp(1 - self.openness / max(usual.openness, 0.01), 0.04, 0.14)
            + 0.5 * ramp(self.long_per_min - usual.long_per_min, 1.0, 4.0)
            + 0.15 * ramp(self.blinks_per_min / max(usual.blinks_per_min, 5.0), 1.3, 2.0)
            + 0.1 * ramp(self.averted - usual.averted, 0.2, 0.6)
        )


def _signs(tally: _Tally, blink_s: float) -> Signs:
    minutes = max(tally.judged_s, PRIOR_S) / 60
    return Signs(
        tally.nearly_shut_s / 60 / minutes,
        blink_s,
        tally.blinks / minutes,
        tally.openness,
        tally.long_closures / minutes,
        tally.averted_s / max(tally.all_s, 1.0),
    )


class Sleepiness:
    def __init__(self, abilities: Abilities) -> None:
        self.alertness: Alertness = "awake"
        self.wary = False
        blink_s = 0.6 * abilities.blink_s
        blinks = (abilities.blinks_per_min or 15.0) * PRIOR_S / 60
        self._usual = _Tally(
            all_s=PRIOR_S,
            judged_s=PRIOR_S,
            nearly_shut_s=blinks * blink_s / 2,
            blinks=blinks,
            blinking_s=blinks * blink_s,
        )
        self._usual_openness = 1.0  # The tracker has already made it so.
        self._first_s = 0.0 if abilities.blinks_per_min else EVIDENCE_S
        """Without the wizard's figures, the first seconds are taken as usual, whatever they are like."""
        self._seconds: deque[_Tally] = deque(maxlen=MINUTE_S)
        self._second = _Tally()
        self._absent_s = self._facing_s = self._calm_s = self._at_work_s = 0.0

    def user_acted(self) -> None:
        self._at_work_s = AT_WORK_S

    def clear(self) -> None:
        """The user has shown that they are awake."""
        if self.alertness == "drowsy":
            # What looked like drowsiness may be how they are today, and must not stop them again and again.
            minute = _Tally()
            for second in self._seconds:
                minute.add(second)
            self._usual.add(self._usual, -0.5)
            self._usual.add(minute, 2.0)
            self._usual_openness = min(self._usual_openness, (self._usual_openness + minute.openness) / 2)
        self.alertness, self.wary, self._absent_s = "awake", False, 0.0
        self._seconds.clear()

    def update(self, dt: float, sight: Sight, lids: Closures, ended: Closure | None, averted: bool) -> None:
        self._count(dt, lids, ended, averted or sight == "no_face")
        self._facing_s = 0.0 if averted or sight != "face" else self._facing_s + dt * lids.looking
        absent = averted or sight == "no_face"
        self._absent_s = 0.0 if self._facing_s >= LOOK_S else self._absent_s + dt * absent
        self._calm_s = 0.0 if lids.shut_s >= lids.hold_s else self._calm_s + dt * (lids.level is not None)
        if self.alertness in ("asleep", "away") and lids.open_s >= WAKING_S and self._absent_s < AWAY_S:
            self.clear()
        if self._second.all_s >= 1:
            self._seconds.append(self._second)
            if self._first_s > 0:
                self._first_s -= self._second.judged_s
                self._usual.add(self._second, FIRST_WEIGHT)
            self._second = _Tally()
            self._judge()
        self._at_work_s -= dt
        if self.alertness == "awake" and self.wary and self._at_work_s <= 0 and ended and ended.kind == "held":
            self.alertness = "drowsy"
        if lids.shut_s >= ASLEEP_S:
            self.alertness = "asleep"
        elif self._absent_s >= AWAY_S and self.alertness != "asleep":
            self.alertness = "away"

    def _count(self, dt: float, lids: Closures, ended: Closure | None, averted: bool) -> None:
        tally = self._second
        tally.all_s += dt
        tally.averted_s += dt * averted
        if ended and ended.deep and ended.kind == "blink":
            tally.blinks += 1
            tally.blinking_s += ended.seconds
        elif ended and ended.deep and not ended.deliberate:
            tally.long_closures += 1
        if lids.level is None:
            return
        tally.shut_s += dt * (lids.shut_s > 0)
        if lids.looking:
            tally.open_s += dt
            # Capped, or a spell of wide eyes would make the usual opening look like a droop.
            tally.openness_s += dt * min(lids.level, 1.1) * (1 - lids.droop)
        # Whether a closure is a blink or deliberate is known only at its end, so its time is counted then.
        if not lids.shut_s:
            tally.judged_s += dt
        if ended and not ended.deliberate:
            tally.judged_s += ended.seconds
            tally.nearly_shut_s += ended.nearly_shut_s

    def _judge(self) -> None:
        if self.alertness in ("asleep", "away"):
            return
        minute, spans = _Tally(), {}
        for age, second in enumerate(reversed(self._seconds), 1):
            minute.add(second)
            if age in (WARY_S, MINUTE_S // 2):
                spans[age] = replace(minute)
        if (latest := self._seconds[-1]).open_s:
            self._usual_openness += (latest.openness_s - latest.open_s * self._usual_openness) / OPENING_S
            if minute.open_s >= EVIDENCE_S:
                self._usual_openness = min(self._usual_openness, minute.openness / (1 - MOST_DROOP))
        usual = replace(_signs(self._usual, self._usual.blinking_s / self._usual.blinks), openness=self._usual_openness)
        lengths = [second.blinking_s / second.blinks for second in self._seconds if second.blinks]

        def score_of(tally: _Tally, blinks: int, against: Signs = usual) -> float:
            # The median of the last few, padded with usual ones, so that one slow blink proves nothing.
            return _signs(tally, median(([usual.blink_s] * blinks + lengths)[-blinks:])).score(against)

        tallies = (minute, spans.get(MINUTE_S // 2, minute))
        score = max((score_of(tally, LAST_BLINKS) for tally in tallies if tally.judged_s >= EVIDENCE_S), default=0.0)
        lately = score_of(spans.get(WARY_S, minute), WARY_BLINKS)
        self.wary = minute.judged_s >= EVIDENCE_S and max(score, lately) >= WARY_SCORE
        if minute.shut_s >= ASLEEP_SHARE * MINUTE_S:
            self.alertness = "asleep"
        elif score >= DROWSY_SCORE:
            self.alertness = "drowsy"
        elif self.alertness == "drowsy" and self._calm_s >= MINUTE_S:
            # Low lids alone must not prolong a warning.
            as_now = replace(usual, openness=minute.openness)
            if score_of(minute, LAST_BLINKS, as_now) < ALERT_SCORE:
                self.alertness = "awake"
        if self.alertness == "awake" and len(self._seconds) > MINUTE_S // 2:
            # Half a minute old, so that the start of a doze is not learned as usual.
            weight = 1.0 if score < ALERT_SCORE else 0.1
            self._usual.add(self._usual, -weight / BASELINE_S)
            self._usual.add(self._seconds[-MINUTE_S // 2], weight)
