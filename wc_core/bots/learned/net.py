"""The neural network that both of `champion`'s nets are, and the loading of their weights.

It works on a grid with a cell for each seat and horse. Every cell goes through the same residual layers, and in each
layer also sees the grid pooled over its row, over its column and over the whole.

The weights are named `in`, `out`, and for each layer N `ownN`, `biasN` and `poolN.0` up to `poolN.2`.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Weights = Mapping[str, Array]

BIAS_CHANNEL = 1.0
"""The input layer has no bias of its own, so each net's features include this constant."""
SEAT_POOL_SCALE = 0.3
"""Seats are pooled by a scaled sum, which unlike a mean still tells how many there are."""
# Below this, the exponential gives denormal floats, which are slow.
_MIN_SOFTMAX_SCORE = -50


def _pool(cells: Array) -> list[Array]:
    """Pool (races, seats, horses, width) cells over the horses, and with several seats over the seats and over both."""
    seats, horses = cells.shape[1:3]
    over_horses = np.full((1, horses), 1 / horses, np.float32) @ cells
    if seats == 1:
        return [over_horses]
    over_seats = cells.sum(axis=1, keepdims=True) * np.float32(SEAT_POOL_SCALE)
    over_both = over_horses.mean(axis=1, keepdims=True)
    return [over_horses, over_seats, over_both]


def linear(cells: Array, matrix: Array) -> Array:
    """Return `cells @ matrix`, computed as one flat product, which is quicker than a stack of small ones."""
    product: Array = cells.reshape(-1, cells.shape[-1]) @ matrix
    return product.reshape(*cells.shape[:-1], -1)


def run(weights: Weights, inputs: Array, trace: list[Any] | None = None) -> Array:
    """Run the net on (races, seats, horses, channels), and return (races, seats, horses, outputs).

    For backpropagation, `trace` receives each layer's (input, pooled input, active units), and then the final cells.
    """
    cells = linear(inputs, weights["in"])
    np.maximum(cells, 0, out=cells)
    layer_count = sum(name.startswith("own") for name in weights)
    for layer in range(layer_count):
        pooled = _pool(cells)
        pool_terms = [linear(each, weights[f"pool{layer}.{index}"]) for index, each in enumerate(pooled)]
        bias = weights[f"bias{layer}"]
        update = linear(cells, weights[f"own{layer}"])
        if len(pool_terms) == 1:
            update += pool_terms[0] + bias
        else:
            # The small terms are added together first, to save passes over the whole grid.
            over_horses, over_seats, over_both = pool_terms
            update += over_horses + (bias + over_both)
            update += over_seats
        np.maximum(update, 0, out=update)
        if trace is not None:
            trace.append((cells, pooled, update > 0))
        update += cells
        cells = update
    if trace is not None:
        trace.append(cells)
    return linear(cells, weights["out"])


def softmax(scores: Array, axis: int = -1) -> Array:
    """Turn log-odds into chances that sum to 1 along `axis`."""
    chances: Array = scores - scores.max(axis=axis, keepdims=True)
    np.maximum(chances, _MIN_SOFTMAX_SCORE, out=chances)
    np.exp(chances, out=chances)
    chances /= chances.sum(axis=axis, keepdims=True)
    return chances


def extract_weights(stored: Weights, name: str) -> Weights:
    """Return one net's weights from a weights file, whose keys are like `race/in`."""
    prefix = f"{name}/"
    return {key.removeprefix(prefix): stored[key].astype(np.float32) for key in stored if key.startswith(prefix)}


@cache
def trained_weights(name: str) -> Weights:
    """Load the weights that ship for the net called `race` or `bets`."""
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file, allow_pickle=False) as stored:
        return extract_weights(stored, name)
