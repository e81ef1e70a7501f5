"""Describing a browser by its User-Agent header, so that a player can tell their devices apart."""

from wc_net import text

_MAX_HEADER_LENGTH = 300
_MAX_DESCRIPTION_LENGTH = 40


def describe_browser(user_agent: str) -> str | None:
    """Return a browser's name and its system's, such as "Firefox, Android", or None if neither is recognised."""
    # The library is imported here, since a host that serves no browsers should not wait for it at each start.
    from ua_parser import parse_os, parse_user_agent

    header = user_agent[:_MAX_HEADER_LENGTH]
    names = [part.family for part in (parse_user_agent(header), parse_os(header)) if part]
    return text.clean(", ".join(names), _MAX_DESCRIPTION_LENGTH) or None
