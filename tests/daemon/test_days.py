"""The counts behind "How is it going?", and the report."""

import json
import zipfile
from datetime import date, timedelta
from pathlib import Path

import pytest

from gazectl.common.geometry import Rect
from gazectl.daemon import paths
from gazectl.daemon.problems import Problems
from gazectl.daemon.sources.trace import Header, Trace, to_json
from gazectl.daemon.worker.days.counting import Counting
from gazectl.daemon.worker.days.counts import KEPT_DAYS, Day, Days
from gazectl.daemon.worker.days.report import plots_of, save_report
from gazectl.desktop.doctor.check import Check
from gazectl.simulation.desktop import controls_at
from gazectl.simulation.habits import NO_SLIPS
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import shut, wait
from tests.daemon.bench import Bench
from tests.daemon.running import save_profile

LINK, FAR_LINK = Rect(500, 400, 80, 20), Rect(1400, 700, 80, 20)


class Counted(Pilot):
    def __init__(self):
        super().__init__(habits=NO_SLIPS, fps=15)
        self.counting = Counting(Days(Problems()))
        self.today = self.counting.days.today

    def watch(self, t, face, **conditions):
        super().watch(t, face, **conditions)
        self.counting.see(t, self.mapper.scene, None, self.mapper.stack.top.is_secret)

    def record(self, actions):
        super().record(actions)
        for action in actions:
            self.counting.note(action)

    def ignore_an_offer(self, link):
        self.look_at(link.centre, 1).do(shut(1), wait(0.6))
        assert self.shown.offer
        return self.do(wait(5))


def test_a_click_after_an_ignored_offer_at_the_same_place_is_no_first_try():
    user = Counted().among(controls_at([LINK, FAR_LINK])).wait(1)
    assert user.select(LINK)
    assert user.wait(3).ignore_an_offer(LINK).select(LINK)
    assert user.wait(3).ignore_an_offer(LINK).select(FAR_LINK)
    assert (user.wait(4).today.clicks, user.today.first_tries, user.today.offers_ignored) == (3, 2, 2)


@pytest.mark.parametrize("kind", ["text", "password"])
def test_writing_is_counted_but_never_a_password(kind):
    user = Counted().among([]).wait(1)
    user.desktop.field.kind = kind
    start_t = user.open("keyboard").t
    if kind == "text":
        user.write("hi there")
    else:  # They cannot reread it.
        user.await_keyboard().spell("hi")
    assert user.field
    assert user.today.characters == (len(user.field) if kind == "text" else 0)
    assert user.today.writing_s == pytest.approx(user.t - start_t if kind == "text" else 0, abs=1)


def test_a_sentence_written_for_the_voice_is_counted_once():
    user = Counted().wait(1).open("talk")
    assert user.pick_on_talk("write")
    user.write("good morning").follow("speak")
    assert user.today.characters == len(user.said[-1].strip()) > 10


def test_the_engine_counts_the_gaze_and_the_counts_outlast_it():
    save_profile()
    engine = Bench().do(wait(2)).engine
    for _ in range(3):
        engine.step(None), engine.publish()
    today = engine.counting.days.today
    assert 0 < today.gaze_s < 3 and today.gaze_error_s / today.gaze_s == pytest.approx(engine.gaze_error, rel=0.9)
    engine.counting.days.save()
    assert Days(Problems()).today == today


def store(text):
    (path := paths.state_dir() / "days.json").write_text(text)
    return path


def test_old_days_are_dropped_and_a_damaged_file_is_set_aside():
    days = {str(date.today() - timedelta(ago)): {"clicks": 4, "first_tries": 3} for ago in (1, KEPT_DAYS)}
    path = store(json.dumps({"gazectl_days": 1, "days": days}))
    kept = Days(Problems())
    kept.save()
    assert len(json.loads(path.read_text())["days"]) == 1
    assert plots_of(kept.last())[1].values[-3:] == (None, 0.75, None)
    store('{"days": [')
    problems = Problems()
    assert Days(problems).today == Day() and problems.current() and path.with_suffix(".damaged").exists()


def test_a_report_holds_what_it_shows_and_a_trace_of_the_last_minute_that_replays(tmp_path):
    days = {date(2026, 3, 1): Day(clicks=9, first_tries=7), date(2026, 3, 2): Day()}
    checks = [Check("settings", True, str(Path.home() / "settings.toml"))]
    frames = [json.dumps({"t": t, "gaze": [0.5, 0.5]}) for t in range(200)]
    path, shown = save_report(tmp_path, days, checks, to_json(Header()), frames)
    with zipfile.ZipFile(path) as archive:
        assert all(name in shown for name in archive.namelist())
        assert all(archive.read(name).decode() in shown for name in ("days.csv", "checks.txt"))
        assert [frame.t for frame in Trace.of_file(Path(archive.extract("trace.jsonl", tmp_path)))] == [
            *range(139, 200)
        ]
    assert "2026-03-01,0.0,0.0,9,7," in shown and "2026-03-02" not in shown and str(Path.home()) not in shown
