"""Watching the calls of a method, without changing what it does."""


def record_calls(monkeypatch, owner, name):
    """Wrap a class's method, and return a list to which each call's arguments, without `self`, are added."""
    calls = []
    method = getattr(owner, name)

    def record_and_call(self, *arguments):
        calls.append(arguments)
        return method(self, *arguments)

    monkeypatch.setattr(owner, name, record_and_call)
    return calls
