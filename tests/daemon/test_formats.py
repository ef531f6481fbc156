"""A trace recorded by any release must open, whole, in every later one. The fixtures are never made again."""

import json
from pathlib import Path

from gazectl.daemon.sources.trace import Trace, to_json
from tests.daemon.running import gazectl

FORMAT_1 = Path(__file__).with_name("fixtures") / "format-1.jsonl"
"""Written by 0.1.0: the calibrated drawn user with open and shut eyes, then each reason for seeing no face."""


def holds(now, stored):
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    return now == stored


def assert_opens_whole(path):
    trace = Trace.of_file(path)
    for read, line in zip([trace.header, *trace], path.read_text("utf-8").splitlines(), strict=True):
        assert holds(json.loads(to_json(read)), json.loads(line)), line


def test_format_1_opens_whole():
    assert_opens_whole(FORMAT_1)


def test_format_1_replays():
    replay = gazectl("run", "--dry-run", "--source", FORMAT_1)
    assert replay.returncode == 0, replay.stderr
