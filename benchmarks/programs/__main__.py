"""`python -m benchmarks.programs pointing`, and so on. Each takes `--help`, and fails if a job does."""

import importlib
import sys

NAMES = ("pointing", "writing")

if len(sys.argv) < 2 or sys.argv[1] not in NAMES:
    sys.exit(f"Name one of: {', '.join(NAMES)}")
sys.exit(importlib.import_module(f"benchmarks.programs.{sys.argv[1]}").main(sys.argv[2:]))
