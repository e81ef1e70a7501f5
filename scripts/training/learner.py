"""Backpropagation for `net.run`, Adam, and a store of recent examples."""

import numpy as np

from wc_core.bots.learned import net

_AVERAGED_OVER = 150
# A softmax is blind to what all its scores share. Adam would blow the rounding in that slope up into full steps, and
# the weights would run away. So tiny slopes count for little, and the shared part is drawn gently to zero.
_NEGLIGIBLE, _CENTRING = 1e-6, 1e-3


def fresh_weights(inputs, width, layers, pools, outputs, rng):
    def matrix(rows, columns, scale):
        return (rng.standard_normal((rows, columns)) * scale / rows**0.5).astype(np.float32)

    weights = {"in": matrix(inputs, width, 1.4), "out": matrix(width, outputs, 0.02)}
    for layer in range(layers):
        weights |= {f"own{layer}": matrix(width, width, 0.7), f"bias{layer}": np.zeros(width, np.float32)}
        weights |= {f"pool{layer}.{at}": matrix(width, width, 0.4) for at in range(pools)}
    return weights


def _outer(left, right):
    return left.reshape(-1, left.shape[-1]).T @ right.reshape(-1, right.shape[-1])


def gradients(weights, inputs, trace, slope):
    """`slope` is the loss's, at the outputs."""
    found = {"out": _outer(trace[-1], slope)}
    slope = net.times(slope, weights["out"].T)
    for layer, (cells, pooled, active) in reversed(list(enumerate(trace[:-1]))):
        inner, (seats, horses) = slope * active, cells.shape[1:3]
        by_seat = np.ones((1, horses), np.float32) @ inner
        sums = (
            [by_seat, inner.sum(axis=1, keepdims=True), by_seat.sum(axis=1, keepdims=True)] if seats > 1 else [by_seat]
        )
        found[f"own{layer}"], found[f"bias{layer}"] = _outer(cells, inner), by_seat.sum(axis=(0, 1, 2))
        back = []
        for at, (each, total, scale) in enumerate(
            zip(pooled, sums, (1 / horses, 0.3, 1 / horses / seats), strict=False)
        ):
            found[f"pool{layer}.{at}"] = _outer(each, total)
            back.append(net.times(total, weights[f"pool{layer}.{at}"].T) * np.float32(scale))
        slope += net.times(inner, weights[f"own{layer}"].T)
        slope += sum(back[2:], back[0])
        if seats > 1:
            slope += back[1]
    found["in"] = _outer(inputs, slope * (trace[0][0] > 0))
    return found


class Learner:
    def __init__(self, weights):
        self._weights, self.steps = weights, 0
        self.weights = {name: each.copy() for name, each in weights.items()}
        """A running average, which is steadier, and is what plays."""
        self._mean, self._square = ({name: np.zeros_like(each) for name, each in weights.items()} for _ in range(2))

    def learn(self, inputs, slope_at, rate):
        scores = net.run(self._weights, inputs, trace := [])
        centring = _CENTRING / len(inputs) * scores.mean(axis=(1, 2), keepdims=True)
        found = gradients(self._weights, inputs, trace, slope_at(scores) + centring)
        self.steps += 1
        rate *= min(1, self.steps / 100) * (1 - 0.995**self.steps) ** 0.5
        for name, slope in found.items():
            self._mean[name] += 0.1 * (slope - self._mean[name])
            self._square[name] += 0.005 * (slope * slope + 1e-16 - self._square[name])
            self._weights[name] *= 1 - 0.01 * rate
            self._weights[name] -= rate * (self._mean[name] + 1e-20) / (np.sqrt(self._square[name]) + _NEGLIGIBLE)
            self._mean[name] += 1e-20
            self.weights[name] += (self._weights[name] - self.weights[name]) / min(_AVERAGED_OVER, 1 + self.steps / 10)


class Examples:
    """The latest `size` rows of several arrays."""

    def __init__(self, size):
        self._size, self._added, self._arrays = size, 0, None

    def add(self, *arrays):
        self._arrays = self._arrays or [np.empty((self._size, *each.shape[1:]), each.dtype) for each in arrays]
        rows = (self._added + np.arange(len(arrays[0]))) % self._size
        for kept, new in zip(self._arrays, arrays, strict=True):
            kept[rows] = new
        self._added += len(rows)

    def sample(self, count, rng):
        rows = rng.integers(min(self._added, self._size), size=count)
        return [each[rows] for each in self._arrays]
