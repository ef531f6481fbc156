"""Loading and running one TensorFlow Lite network."""

import logging
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from gazectl.vision.face import Array

log = logging.getLogger(__name__)


@contextmanager
def _quiet_stderr() -> Iterator[None]:
    """LiteRT announces its delegate on the C-level standard error, and has no switch for it."""
    # Opened first, the sink itself becomes descriptor 2 in a program without a console.
    with Path(os.devnull).open("wb") as sink:
        saved = os.dup(2)
        os.dup2(sink.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)


class LiteRT:
    def __init__(self, path: Path) -> None:
        from ai_edge_litert.interpreter import Interpreter

        with _quiet_stderr():
            self._interpreter = Interpreter(model_content=path.read_bytes(), num_threads=1)
            self._interpreter.allocate_tensors()
        self._input = self._interpreter.get_input_details()[0]["index"]
        self._outputs = {output["name"]: output["index"] for output in self._interpreter.get_output_details()}

    def run(self, levels: Array, outputs: Sequence[str]) -> Sequence[Array]:
        self._interpreter.set_tensor(self._input, levels[None])
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(self._outputs[name]) for name in outputs]


class OpenCV:
    """Three times slower. It serves where LiteRT is not built or does not load: Intel Macs, and some Windows."""

    def __init__(self, path: Path) -> None:
        # OpenCV 5.0 shows more than one output only with its older engine, and only for a model read from a file.
        engine = {"engine": cv2.dnn.ENGINE_CLASSIC} if hasattr(cv2.dnn, "ENGINE_CLASSIC") else {}
        self._net = cv2.dnn.readNetFromTFLite(str(path), **engine)

    def run(self, levels: Array, outputs: Sequence[str]) -> Sequence[Array]:
        self._net.setInput(cv2.dnn.blobFromImage(levels))
        return self._net.forward(outputs)


class Network:
    def __init__(self, name: str, runtime: type[LiteRT | OpenCV]) -> None:
        self._runtime = runtime(Path(__file__).with_name(f"{name}.tflite"))
        self._lock = threading.Lock()

    def run(self, patch: Array, *outputs: str, black: float = 0.0) -> list[Array]:
        """The named outputs for a BGR patch, whose levels are scaled to run from `black` to 1."""
        levels = cv2.cvtColor(patch, cv2.COLOR_BGR2RGB).astype(np.float32)
        levels *= np.float32((1 - black) / 255)
        levels += np.float32(black)
        with self._lock:
            return [output.ravel() for output in self._runtime.run(levels, outputs)]


@cache
def network(name: str) -> Network:
    try:
        return Network(name, LiteRT)
    except (ImportError, OSError) as error:  # On Windows it needs a Visual C++ runtime that no wheel brings.
        log.info("LiteRT does not load (%s), so OpenCV runs %s, more slowly", error, name)
        return Network(name, OpenCV)
