"""What plain mode is asking the player."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

Answerer = Callable[[list[str]], bool]
"""Gets the words of a typed line, acts on them if they answer the question, and returns whether they did."""


def _takes_no_answer(_words: list[str]) -> bool:
    return False


@dataclass(frozen=True)
class Question:
    """A prompt, and what to do with its answer. A line that does not answer it is taken for a command."""

    topic: Hashable
    """The question is said again only when this changes."""
    lines: Callable[[], Iterable[str]]
    answer: Answerer = _takes_no_answer

    @property
    def takes_an_answer(self) -> bool:
        return self.answer is not _takes_no_answer


def on_enter(run: Callable[[], object], verb: str | None = None) -> Answerer:
    """Return an answerer that calls `run` on an empty line, or on a line that has only `verb`."""

    def answer(words: list[str]) -> bool:
        if words not in ([], [verb]):
            return False
        run()
        return True

    return answer
