"""One state machine for every closure of both eyes: blinks, held blinks, rests and sleep."""

import math
from typing import Literal

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.held_blink import USUAL_DEPTHS, BlinkForm, BlinkHabit
from gazectl.actions.gestures.lids import ARRIVED, MOMENT_S, OPEN_ABOVE, joint_level, lid_levels
from gazectl.actions.gestures.run_up import STILL, RunUp, SeenLids, has_moved
from gazectl.common.geometry import clamp
from gazectl.common.values import Value
from gazectl.vision.face import SHUT_BELOW, Face

DIP = 0.7
"""Lids this far down from where they just were have begun to blink, even if they never meet."""
NEARLY_SHUT = 0.2
"""Lids have met within this of the user's own depth. PERCLOS counts the time within this of none."""
SETTLE_S = 0.1
"""The gaze is wrong for this long after the lids are back."""


class Closure(Value):
    kind: Literal["blink", "held", "long"]
    """`held` is quick, deep and of the right length; `long` is whatever else outlasts a blink."""
    before_t: float
    """The last moment before the lids moved."""
    start_t: float
    seconds: float
    deliberate: bool
    """It outlasted a blink, and began quickly after a steady look."""
    deep: bool
    nearly_shut_s: float
    sureness: float = 0.0
    """That it was a held blink, up to 1. Above 0 for just that kind."""


class _Episode:
    def __init__(self, run_up: RunUp, now: SeenLids) -> None:
        self.usual, sinking_s = run_up.last_rest()
        self.before = next((seen for seen in reversed(run_up.frames) if seen.level >= ARRIVED * self.usual), now)
        self.steady, roamed, self.is_live = run_up.look_until(self.before.t)
        self.frames = [seen for seen in run_up.frames if seen.t >= self.before.t]
        self.form = self.lead_in = BlinkForm(depth=1.0, closing_s=sinking_s, roamed=roamed)
        self.fell_from = max((seen.level for seen in run_up.frames if now.t - seen.t <= MOMENT_S), default=self.usual)
        self.shut_t = math.inf
        self.start_t = self.low_t = self.seen_t = now.t
        """The last two are when the lids were last shut, and when a new picture last showed it."""
        self.spoiled, self.lowest, self.nearly_shut_s = self.before is now, now.level, 0.0


class Closures:
    def __init__(self, abilities: Abilities, hold_s: float | None = None) -> None:
        self._abilities, self._habit = abilities, BlinkHabit(abilities)
        self._unconfirmed: BlinkForm | None = None
        self.configure(abilities, hold_s)
        self.bridged = False
        """This frame came after a burst of dropped ones, with the eyes in sight on both sides of it."""
        self.level: float | None = None
        """Of both eyes together; None while neither is seen."""
        self._run_up = RunUp()
        self._last: SeenLids | None = None
        self._episode: _Episode | None = None
        self._t, self._back_t, self._open_t = 0.0, 0.0, math.inf

    def configure(self, abilities: Abilities, hold_s: float | None) -> None:
        """Someone who has been reopening late gets up to twice as long."""
        if abilities != self._abilities:
            self._abilities, self._habit, self._unconfirmed = abilities, BlinkHabit(abilities), None
        self.hold_s, window_s = hold_s or abilities.hold_s, abilities.cancel_s - abilities.hold_s
        late_s = max((form.after_tone_s + MOMENT_S for form in self._habit.meant), default=0.0)
        self.cancel_s = self.hold_s + clamp(late_s, window_s, 2 * window_s)
        self.rest_s = self.cancel_s + abilities.rest_s - abilities.cancel_s

    def confirm(self) -> None:
        """The last held blink led to a choice that the user confirmed, so it is safe to learn from."""
        if self._unconfirmed:
            self._habit.meant.append(self._unconfirmed)
            self._unconfirmed = None
            self.configure(self._abilities, self.hold_s)

    @property
    def shut_s(self) -> float:
        """How long the eyes have been shut."""
        return max(self._last.t - self._episode.shut_t, 0.0) if self._episode and self._last else 0.0

    @property
    def droop(self) -> float:
        """Of the eyes last seen: what their lids have lost, which the level leaves out."""
        eyes = self._last.face.eyes if self._last else []
        return sum(eye.droop for eye in eyes) / len(eyes) if eyes else 0.0

    @property
    def open_s(self) -> float:
        """How long the eyes have been seen open, natural blinks aside."""
        return 0.0 if self.level is None or self.shut_s >= self.hold_s else max(0.0, self._t - self._open_t)

    @property
    def looking(self) -> bool:
        """The lids are up and still, so the gaze can be believed."""
        return self.level is not None and not self._episode and self._t - self._back_t >= SETTLE_S

    @property
    def at_rest(self) -> bool:
        """They show no sign of beginning to fall."""
        lately = min(self._run_up.usual.level, max(list(self._run_up.usual.values)[-2:], default=0.0))
        return self.looking and (self.level or 0) > lately - 1.5 * STILL

    @property
    def holding(self) -> bool:
        """The present closure has the form of a held blink so far."""
        return bool(self._episode and self.shut_s < self.cancel_s and self._sureness(self._episode))

    @property
    def deep(self) -> bool:
        """The lids have met, or nearly. A look at the bottom of the screen can lower them by half."""
        return bool(self._episode and self._episode.form.depth < min(self._habit.depth + NEARLY_SHUT, USUAL_DEPTHS[1]))

    @property
    def deliberate(self) -> bool:
        slowest_s = 3 * self._habit.closing_s(self._t)
        return bool(self._episode and self._episode.steady and self._episode.form.closing_s < slowest_s)

    def update(self, t: float, face: Face | None) -> Closure | None:
        """Returns a closure as it ends."""
        self._t, levels = t, lid_levels(face, self._abilities)
        was_seen, self.level = self.level is not None, joint_level(levels)
        unseen_s = t - self._last.t if self._last else 0.0
        # Busy computers drop frames in bursts. Eyes that were hidden, though, may have reopened.
        self.bridged = was_seen and self.level is not None and MOMENT_S < unseen_s <= self.hold_s
        if unseen_s > MOMENT_S and not self.bridged:
            self._run_up, self._open_t = RunUp(), math.inf
            if self._episode:
                self._episode.spoiled = True
                self._episode = self._episode if unseen_s < self.cancel_s else None
        if face is None or self.level is None:
            return None
        now = SeenLids(t, self.level, face, levels)
        last, self._last = self._last or now, now
        has_dipped = bool(self._run_up.frames) and now.level < DIP * self._run_up.usual.level <= last.level
        if not self._episode and (now.level < SHUT_BELOW or has_dipped):
            self._episode = _Episode(self._run_up, now)
        closure = self._follow(self._episode, now, last) if self._episode else None
        if not self._episode:
            self._open_t = min(self._open_t, t)
            self._back_t = t if closure or not self._run_up.frames else self._back_t
            self._run_up.add(now)
        return closure

    def _shut_below(self, episode: _Episode) -> float:
        """Glasses keep some lids high. Only what may yet be a held blink gains by that: lowered lids are no rest."""
        depth = self._habit.depth
        may_be_shut = self._t - episode.start_t < self.cancel_s and episode.lowest > depth - NEARLY_SHUT
        return max(SHUT_BELOW, may_be_shut * min(depth + 1 - ARRIVED, DIP * episode.usual))

    def _follow(self, episode: _Episode, now: SeenLids, last: SeenLids) -> Closure | None:
        shut_below = self._shut_below(episode)
        if now.level < shut_below:
            episode.low_t, episode.shut_t = now.t, min(episode.shut_t, self._crossing_t(last, now, shut_below))
        elif last.level < shut_below:
            episode.low_t = self._crossing_t(last, now, shut_below)
        back = ARRIVED * episode.usual
        if episode.shut_t <= now.t:
            # Between two held blinks in a row, the lids may get only half of the way up.
            halfway = (episode.lowest + episode.usual) / 2 if self.shut_s >= self.hold_s else OPEN_ABOVE
            back = max(shut_below, min(OPEN_ABOVE, back, halfway))
        if now.level > back or now.t - episode.low_t >= MOMENT_S:  # Lids that stay between were lowered, not shut.
            return self._end(episode, reopened=now.level > back)
        episode.lowest = min(episode.lowest, now.level)
        episode.nearly_shut_s += min(now.t - last.t, MOMENT_S) * (now.level <= NEARLY_SHUT)
        if self.shut_s < self.cancel_s:
            self._note(episode, now, shut_below)
        return None

    def _note(self, episode: _Episode, now: SeenLids, shut_below: float) -> None:
        episode.frames.append(now)
        if now.level < shut_below:
            # An eye that drops out of sight may be under a hand, and a head that travels is not aiming.
            before = [level for side, level in episode.before.levels.items() if side in now.levels]
            episode.spoiled |= not before or has_moved(episode.before.face, now.face)
            if 0 < len(before) < len(episode.before.levels):  # Losing the more open eye is no fall of the other.
                episode.usual = min(episode.usual, max(before[0], SHUT_BELOW))
            episode.form = episode.lead_in.followed_by(episode.frames, episode.usual, shut_below)
            episode.seen_t = episode.seen_t if now.face.is_repeat and episode.is_live else now.t

    def _end(self, episode: _Episode, reopened: bool) -> Closure | None:
        seconds, seen_s = (max(t - episode.shut_t, 0.0) for t in (episode.low_t, episode.seen_t))
        if seen_s < self.hold_s / 2 and self.hold_s <= seconds < self.rest_s:
            seconds = seen_s  # The camera stalled on a natural blink.
        is_blink = seconds < self.hold_s
        sureness = self._judge(episode, seconds) if reopened and self.hold_s <= seconds < self.rest_s else 0.0
        closure = Closure(
            "blink" if is_blink else "held" if sureness else "long",
            *(episode.before.t, episode.start_t, seconds, self.deliberate and not is_blink),
            *(self.deep, episode.nearly_shut_s, sureness),
        )
        if is_blink and reopened and self._t - episode.before.t < self.hold_s and episode.lowest < OPEN_ABOVE:
            self._habit.natural_depths.append(episode.lowest)
        if closure.kind == "long" or not (reopened or episode.lowest > OPEN_ABOVE):
            self._run_up = RunUp()  # A steady look lasts through a blink or a look downwards, and nothing else.
        elif sureness or not reopened:
            self._run_up = RunUp(self._run_up.since_t)
        self._episode, self._open_t = None, self._open_t if is_blink else self._t
        # Lids that were low already, and only waver there, have not blinked.
        return closure if seconds or (reopened and episode.lowest < DIP * episode.fell_from) else None

    def _judge(self, episode: _Episode, seconds: float) -> float:
        episode.form = episode.form._replace(after_tone_s=seconds - self.hold_s)
        if sureness := self._sureness(episode):
            self._unconfirmed = episode.form if seconds < self.cancel_s else None
        elif episode.steady and not episode.spoiled:  # They heard no tone, and may have waited too long for it.
            self._habit.note_refused(episode.form, self._t)
        return sureness * (seconds < self.cancel_s)

    def _sureness(self, episode: _Episode) -> float:
        return 0.0 if episode.spoiled else self._habit.sureness(episode.form, self._habit.closing_s(self._t))

    def _crossing_t(self, last: SeenLids, now: SeenLids, level: float) -> float:
        """Between two frames, so that a slow camera times a closure as a fast one does."""
        if last.level == now.level or now.t - last.t > self.hold_s:
            return now.t
        return last.t + (now.t - last.t) * clamp((level - last.level) / (now.level - last.level), 0.0, 1.0)
