"""Short, seeded runs of each fuzz target, and the cleaning of any text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS
from wc_net import text

# Each edit is a position, a number of bytes to remove there, and the bytes to put in their place.
EDITS = st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 3), st.binary(max_size=4)), max_size=4)


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=300)
@given(data=st.data(), edits=EDITS)
def test_a_damaged_sample_passes_its_targets_checks(name, data, edits):
    target, samples = TARGETS[name]
    sample = bytearray(data.draw(st.sampled_from(samples) | st.binary(max_size=80)))
    for at, length, replacement in edits:
        at %= len(sample) + 1
        sample[at : at + length] = replacement
    target(bytes(sample))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ann\t Lee\n", "Ann Lee"),
        ("\u202eevil\u2066\ud800", "evil"),
        ("\u3164\u200b\u200d", ""),
        ("x" + "\u0336" * 50, "x" + "\u0336" * 4),
        ("❤️👍🏽👩\u200d🚀", "❤️👍🏽👩\u200d🚀"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("a\u200dnn", "ann"),
    ],
    ids=ascii,
)
def test_cleaning_drops_controls_and_keeps_real_writing(typed, kept):
    assert text.clean(typed, 16) == kept


@settings(max_examples=1000)
@given(st.text(st.characters(max_codepoint=0x3400) | st.sampled_from(" -\u0301\u200d\ufe0f"), max_size=30))
def test_a_tables_name_is_its_own_slug(title):
    assert text.slug(text.slug(title)) == text.slug(title)
