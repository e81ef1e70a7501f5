"""Backpropagation for `net.run`, the Adam optimiser, and a buffer of recent examples."""

import numpy as np

from wc_core.bots.learned import net

# Adam's running means of the gradient and of its square move by these shares in each step.
_MEAN_RATE = 0.1
_SQUARE_RATE = 0.005
_WARMUP_STEPS = 100
_WEIGHT_DECAY = 0.01
# The weights that play are a running average over about this many steps.
_AVERAGED_STEPS = 150
# A softmax ignores whatever all of its scores share, so the gradient in that direction is only rounding error. Adam
# would scale it up into full steps, and the weights would run away. A large epsilon makes tiny gradients count for
# little, and a small penalty draws the shared part to zero.
_EPSILON = 1e-6
_CENTRING_PENALTY = 1e-3
# These keep the running means from decaying into denormal floats, which are slow.
_MEAN_FLOOR = 1e-20
_SQUARE_FLOOR = 1e-16


def random_weights(inputs, width, layers, pools, outputs, rng):
    """Return starting weights for `net.run`. `pools` is 1 for a grid with one seat, and otherwise 3."""

    def matrix(rows, columns, scale):
        return (rng.standard_normal((rows, columns)) * scale / rows**0.5).astype(np.float32)

    weights = {"in": matrix(inputs, width, scale=1.4), "out": matrix(width, outputs, scale=0.02)}
    for layer in range(layers):
        weights[f"own{layer}"] = matrix(width, width, scale=0.7)
        weights[f"bias{layer}"] = np.zeros(width, np.float32)
        for index in range(pools):
            weights[f"pool{layer}.{index}"] = matrix(width, width, scale=0.4)
    return weights


def _matrix_gradient(inputs, output_gradient):
    """Return the gradient of the matrix in `net.linear`, from its inputs and the gradient at its outputs."""
    return inputs.reshape(-1, inputs.shape[-1]).T @ output_gradient.reshape(-1, output_gradient.shape[-1])


def gradients(weights, inputs, trace, output_gradient):
    """Return the loss's gradient for each weight, by name, from the `trace` of `net.run` and the outputs' gradient."""
    *layer_traces, final_cells = trace
    by_name = {"out": _matrix_gradient(final_cells, output_gradient)}
    cell_gradient = net.linear(output_gradient, weights["out"].T)
    for layer, (cells, pooled, active) in reversed(list(enumerate(layer_traces))):
        seats, horses = cells.shape[1:3]
        update_gradient = cell_gradient * active

        # A pooled term was added to many cells, so its gradient is the sum of theirs.
        over_horses = np.ones((1, horses), np.float32) @ update_gradient
        term_gradients = [over_horses]
        pool_scales = [1 / horses]
        if seats > 1:
            term_gradients += [update_gradient.sum(axis=1, keepdims=True), over_horses.sum(axis=1, keepdims=True)]
            pool_scales += [net.SEAT_POOL_SCALE, 1 / horses / seats]

        by_name[f"own{layer}"] = _matrix_gradient(cells, update_gradient)
        by_name[f"bias{layer}"] = over_horses.sum(axis=(0, 1, 2))
        through_pools = []
        for index, term_gradient in enumerate(term_gradients):
            name = f"pool{layer}.{index}"
            by_name[name] = _matrix_gradient(pooled[index], term_gradient)
            through_pools.append(net.linear(term_gradient, weights[name].T) * np.float32(pool_scales[index]))

        cell_gradient += net.linear(update_gradient, weights[f"own{layer}"].T)
        if seats > 1:
            through_horses, through_seats, through_both = through_pools
            cell_gradient += through_horses + through_both
            cell_gradient += through_seats
        else:
            cell_gradient += through_pools[0]
    first_cells = layer_traces[0][0]
    by_name["in"] = _matrix_gradient(inputs, cell_gradient * (first_cells > 0))
    return by_name


class Learner:
    """Trains one net with Adam. It changes the weights that it is given in place."""

    def __init__(self, weights):
        self.weights = {name: array.copy() for name, array in weights.items()}
        """A running average of the trained weights. It is steadier than they are, so it is what plays and is saved."""
        self._trained = weights
        self._mean = {name: np.zeros_like(array) for name, array in weights.items()}
        self._square = {name: np.zeros_like(array) for name, array in weights.items()}
        self._steps = 0

    def learn(self, inputs, loss_gradient, rate):
        """Take one step on a batch. `loss_gradient` is a function from the net's outputs to the gradient there."""
        trace = []
        outputs = net.run(self._trained, inputs, trace)
        centring = _CENTRING_PENALTY / len(inputs) * outputs.mean(axis=(1, 2), keepdims=True)
        by_name = gradients(self._trained, inputs, trace, loss_gradient(outputs) + centring)

        self._steps += 1
        warmup = min(1, self._steps / _WARMUP_STEPS)
        bias_correction = (1 - (1 - _SQUARE_RATE) ** self._steps) ** 0.5
        rate *= warmup * bias_correction
        # The average is over fewer steps at first, while the weights change quickly.
        averaged_steps = min(_AVERAGED_STEPS, 1 + self._steps / 10)
        for name, gradient in by_name.items():
            self._mean[name] += _MEAN_RATE * (gradient - self._mean[name])
            self._mean[name] += _MEAN_FLOOR
            self._square[name] += _SQUARE_RATE * (gradient * gradient + _SQUARE_FLOOR - self._square[name])
            self._trained[name] *= 1 - _WEIGHT_DECAY * rate
            self._trained[name] -= rate * self._mean[name] / (np.sqrt(self._square[name]) + _EPSILON)
            self.weights[name] += (self._trained[name] - self.weights[name]) / averaged_steps


class ReplayBuffer:
    """Keeps the latest `size` examples. An example is one row from each of several arrays."""

    def __init__(self, size):
        self._size = size
        self._added = 0
        self._arrays = None

    def add(self, *arrays):
        """Add the rows of these arrays, overwriting the oldest examples once the buffer is full."""
        if self._arrays is None:
            self._arrays = [np.empty((self._size, *array.shape[1:]), array.dtype) for array in arrays]
        rows = (self._added + np.arange(len(arrays[0]))) % self._size
        for stored, new in zip(self._arrays, arrays, strict=True):
            stored[rows] = new
        self._added += len(rows)

    def sample(self, count, rng):
        """Return `count` random examples, as the same arrays that `add` takes."""
        rows = rng.integers(min(self._added, self._size), size=count)
        return [array[rows] for array in self._arrays]
