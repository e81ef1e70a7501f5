"""Marks some of a test's cases as slow."""

import pytest


def slow_cases(*cases):
    """Mark these values of a test's one parameter as slow."""
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]
