"""A real Desktop in a process of its own, inside a rig, which a test drives by Python expressions."""

import pickle
import subprocess
import sys
from pathlib import Path

from tests.rigs.session import wait_for

RECOVER = (sys.executable, "-c", "from gazectl.desktop.desktop import recover; recover()")


class Driver:
    """`driver("desktop.pointer()")` evaluates on Qt's thread; `problems` lists what the desktop reported."""

    def __init__(self, session, env=None):
        self._session = session
        self.process = session.start(
            *(sys.executable, "-P", Path(__file__).with_name("driver_process.py"), session.folder),
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self("desktop.open_input()")

    def __call__(self, expression):
        self.process.stdin.write(expression.encode() + b"\n")
        self.process.stdin.flush()
        try:
            result = pickle.load(self.process.stdout)
        except EOFError:
            raise AssertionError(self._session.log()) from None
        if isinstance(result, Exception):
            raise result
        return result

    def perform(self, *actions):
        """Returns when all the input has been sent."""
        self.begin(*actions)
        wait_for(lambda: self("not (desktop._line and desktop._line._waiting)"), "the input to be sent")

    def begin(self, *actions):
        self(f"[desktop.perform(action) for action in pickle.loads({pickle.dumps(actions)!r})]")

    def ask(self, query):
        self(f"desktop.ask(pickle.loads({pickle.dumps(query)!r}), answers.append)")
        return wait_for(lambda: self("answers and answers.pop()"), f"the answer to {query}")

    @property
    def problems(self):
        return self("problems")

    def settle(self):
        """Waits until every system request so far is done."""
        self("desktop._system.submit(int).result(), desktop._errands.submit(int).result()")


def granted(gnome, driver=None):
    """One that a carer has allowed to send input."""
    driver = driver or Driver(gnome)
    gnome.answer_consent()
    wait_for(lambda: driver("desktop.input_problem") is None, gnome.log)
    return driver
