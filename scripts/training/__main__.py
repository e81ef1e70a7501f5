"""Trains the race net on one core and the bet net on another, each against the other's latest."""

import argparse
import multiprocessing
import os
from pathlib import Path

# This must be set before numpy is imported. Each of the two processes then keeps to one core.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from training import loops, weights_file

_MAX_QUEUED_BATCHES = 4


def main():
    """Read the arguments, start the race net's process, and train the bet net in this one."""
    parser = argparse.ArgumentParser(prog="scripts/train-champion", description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--rate", type=float, default=1e-3, help="the greatest learning rate")
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--out", type=Path, default=weights_file.SHIPPED_PATH)
    arguments = parser.parse_args()

    if arguments.start:
        race_weights, bet_weights = weights_file.load(arguments.start)
    else:
        race_weights, bet_weights = loops.untrained_weights(np.random.default_rng(0))
    schedule = loops.Schedule(arguments.minutes, arguments.rate)
    races_to_run = multiprocessing.Queue(_MAX_QUEUED_BATCHES)
    race_results = multiprocessing.Queue()
    race_process = multiprocessing.Process(
        target=loops.train_race_net, args=(race_weights, schedule, races_to_run, race_results), daemon=True
    )
    race_process.start()
    loops.train_bet_net(race_weights, bet_weights, schedule, races_to_run, race_results, arguments.out)


if __name__ == "__main__":
    main()
