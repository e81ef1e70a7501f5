"""A net over a grid of seats and horses. All cells share its layers, and each sees its row's and column's sums."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Weights = Mapping[str, Array]


def pools(cells: Array) -> list[Array]:
    """Over the horses; and with more than one seat, over the seats and over both."""
    seats, horses = cells.shape[1:3]
    by_seat = np.full((1, horses), 1 / horses, np.float32) @ cells
    if seats == 1:
        return [by_seat]
    return [by_seat, cells.sum(axis=1, keepdims=True) * np.float32(0.3), by_seat.mean(axis=1, keepdims=True)]


def times(cells: Array, matrix: Array) -> Array:
    product: Array = cells.reshape(-1, cells.shape[-1]) @ matrix
    return product.reshape(*cells.shape[:-1], -1)


def layers(weights: Weights) -> int:
    return sum(name.startswith("own") for name in weights)


def run(weights: Weights, inputs: Array, trace: list[Any] | None = None) -> Array:
    """From (race, seat, horse, feature) to (race, seat, horse, output). `trace` keeps what training needs."""
    cells = times(inputs, weights["in"])
    np.maximum(cells, 0, out=cells)
    for layer in range(layers(weights)):
        pooled = pools(cells)
        shared = [times(each, weights[f"pool{layer}.{at}"]) for at, each in enumerate(pooled)]
        change = times(cells, weights[f"own{layer}"])
        change += shared[0] + sum(shared[2:], weights[f"bias{layer}"])
        if len(shared) > 1:
            change += shared[1]
        np.maximum(change, 0, out=change)
        if trace is not None:
            trace.append((cells, pooled, change > 0))
        change += cells
        cells = change
    if trace is not None:
        trace.append(cells)
    return times(cells, weights["out"])


def softmax(scores: Array, axis: int = -1) -> Array:
    shares: Array = scores - scores.max(axis=axis, keepdims=True)
    # Further down, floats turn denormal and slow.
    np.exp(np.maximum(shares, -50, out=shares), out=shares)
    shares /= shares.sum(axis=axis, keepdims=True)
    return shares


def split(stored: Weights, name: str) -> Weights:
    return {
        key.removeprefix(f"{name}/"): stored[key].astype(np.float32) for key in stored if key.startswith(f"{name}/")
    }


@cache
def trained(name: str) -> Weights:
    """`race` or `bets`."""
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file, allow_pickle=False) as stored:
        return split(stored, name)
