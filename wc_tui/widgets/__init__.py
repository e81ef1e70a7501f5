"""The parts of screens: pure functions from what is shown to lines."""
