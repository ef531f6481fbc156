"""A 20-20-1 fully recurrent network of sigmoids, which reads a series and answers at each step."""

from dataclasses import dataclass

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled, dot

INPUTS, HIDDEN = 20, 20
"""The inputs are the latest values of the series."""
NEURONS = HIDDEN + 1
_WIDTH = INPUTS + NEURONS + 1
_RATE = 0.01
_STRETCH = 128
"""Steps between two changes of the weights; the error is followed back through them."""


@dataclass(frozen=True, eq=False)
class Recurrent:
    weights: Array
    """A row for each neuron, the output last: on the inputs, on every neuron, and the bias."""

    @classmethod
    def train(cls, series: Array, wanted: Array, passes: int, prior: "Recurrent | None") -> "Recurrent":
        """Learns from `passes` series, taken in turn. A prior is changed more gently."""
        fresh = np.random.default_rng(0).normal(0, 0.2, (NEURONS, _WIDTH))
        weights = np.array(prior.weights if prior else fresh, np.float32)
        _train(weights, series.astype(np.float32), wanted.astype(np.float32), passes, _RATE / (4 if prior else 1))
        return cls(weights)

    def answer(self, series: Array) -> Array:
        weights = self.weights.reshape(NEURONS, _WIDTH)
        return np.ascontiguousarray(_run(weights, np.asarray(series, np.float32))[1:, INPUTS + HIDDEN])


@compiled
def _run(weights: Array, series: Array) -> Array:
    """Row t holds all that the neurons read at step t, so row t + 1 holds their answers."""
    states = np.zeros((len(series) + 1, _WIDTH), np.float32)
    states[:, -1] = 1
    for t in range(len(series)):
        now, after = states[t], states[t + 1]
        for back in range(min(INPUTS, t + 1)):
            now[back] = series[t - back]
        for neuron in range(NEURONS):
            after[INPUTS + neuron] = 1 / (1 + np.exp(np.float32(-dot(weights[neuron], now))))
    return states


@compiled
def _train(weights: Array, series: Array, wanted: Array, passes: int, rate: float) -> None:
    """Backpropagation through time with Adam's steps, on the cross-entropy, which a sigmoid does not flatten."""
    slope, drift, spread = np.zeros_like(weights), np.zeros_like(weights), np.zeros_like(weights)
    errors, blame, changes = np.zeros(NEURONS, np.float32), np.zeros(_WIDTH, np.float32), 0
    for done in range(passes):
        states, answers = _run(weights, series[done % len(series)]), wanted[done % len(series)]
        blame[:] = 0
        for t in range(len(answers) - 1, -1, -1):
            now = states[t]
            for neuron in range(NEURONS):
                level = states[t + 1, INPUTS + neuron]
                errors[neuron] = blame[INPUTS + neuron] * level * (1 - level)
            errors[HIDDEN] += states[t + 1, INPUTS + HIDDEN] - answers[t]
            blame[:] = 0
            for neuron in range(NEURONS):
                error, row, gathered = (
                    min(max(errors[neuron], np.float32(-2)), np.float32(2)),
                    weights[neuron],
                    slope[neuron],
                )
                for i in range(_WIDTH):
                    gathered[i] += error * now[i]
                    blame[i] += error * row[i]
            if t % _STRETCH == 0:
                changes += 1
                size = rate * (1 - done / passes) * np.sqrt(1 - 0.999**changes)
                for neuron in range(NEURONS):
                    for i in range(_WIDTH):
                        drift[neuron, i] += 0.1 * (slope[neuron, i] - drift[neuron, i])
                        spread[neuron, i] += 0.001 * (slope[neuron, i] ** 2 - spread[neuron, i])
                        weights[neuron, i] -= size * drift[neuron, i] / (np.sqrt(spread[neuron, i]) + 1e-6)
                slope[:] = 0
