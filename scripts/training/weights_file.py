"""Reading and writing the file that holds both nets' weights."""

from pathlib import Path

import numpy as np

from wc_core.bots.learned import net

SHIPPED_PATH = Path(net.__file__).with_name("weights.npz")


def load(path):
    """Return the race net's weights and the bet net's."""
    with np.load(path) as stored:
        return net.extract_weights(stored, "race"), net.extract_weights(stored, "bets")


def save(path, race_weights, bet_weights):
    """Write both nets' weights, through a temporary file so that an interruption leaves the old ones whole."""
    nets = {"race": race_weights, "bets": bet_weights}
    arrays = {f"{name}/{key}": array for name, weights in nets.items() for key, array in weights.items()}
    draft = path.with_suffix(".draft.npz")
    np.savez(draft, **arrays)
    draft.replace(path)
