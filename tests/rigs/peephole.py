"""`status` withholds the keyboard and Talk, which a person reads off the screen. This shows them to a test."""

from tests.rigs.in_worker import in_worker

PEEPHOLE = """
    from dataclasses import asdict
    from gazectl.daemon.worker.engine import requests

    def status(engine, real=requests._status):
        whole = [{"shape": type(shape).__name__, **asdict(shape)} for shape in engine.view().scene]
        whole = [shape | {"picture": None} if shape["shape"] == "ShownPad" else shape for shape in whole]
        return real(engine) | {"peephole": whole}

    requests._status = status
"""


def with_peephole(folder):
    """The environment for a daemon whose status has the whole scene, as `peephole`."""
    return in_worker(folder, PEEPHOLE)
