"""Ridge regression: the learned step of every tuned method."""

from dataclasses import dataclass

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import times


@dataclass(frozen=True, eq=False)
class Ridge:
    weights: Array
    """(outputs, features)"""
    bias: Array

    @classmethod
    def fit(cls, features: Array, targets: Array, penalty: float, prior: "Ridge | None" = None) -> "Ridge":
        """The penalty pulls towards the prior, so that a user's few examples adjust what many people's taught."""
        features, targets = np.asarray(features, np.float32), targets.reshape(len(targets), -1)
        if prior:
            own = cls.fit(features, targets - prior.predict_all(features), penalty)
            return cls(prior.weights + own.weights, prior.bias + own.bias)
        centre, level = features.mean(0), targets.mean(0)
        centred = features - centre
        if len(features) < len(centre):
            weights = centred.T @ np.linalg.solve(
                centred @ centred.T + penalty * np.eye(len(features)), targets - level
            )
        else:
            spread = centred.T @ centred + penalty * np.eye(len(centre))
            weights = np.linalg.solve(spread, centred.T @ (targets - level).astype(np.float32))
        return cls(np.ascontiguousarray(weights.T, np.float32), np.asarray(level - centre @ weights, np.float32))

    def predict(self, features: Array) -> Array:
        return np.asarray(times(self.weights, features) + self.bias)

    def predict_all(self, features: Array) -> Array:
        return np.asarray(features @ self.weights.T + self.bias)
