import os
from textwrap import dedent, indent


def in_worker(folder, code):
    """The environment for a daemon whose workers run this code first."""
    guard = "import sys\nif sys.orig_argv[-1] == 'worker':\n"
    (folder / "sitecustomize.py").write_text(guard + indent(dedent(code), "    "))
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}
