"""Saying things, in the lobby or at a table, and not hearing them."""

from collections.abc import Iterable
from contextlib import suppress

from wc_net import text
from wc_net.host.services import Visitor
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, require
from wc_net.protocol.messages import Chat, Wipe
from wc_net.storage import chat, people
from wc_net.storage.chat import ChatRow
from wc_net.storage.people import Flag
from wc_net.storage.rows import Player
from wc_net.storage.store import Store, Unreadable, WriteFailed

LOBBY = ""


def say(
    store: Store, room: str, speaker: Visitor, name: str, command: c.Say | c.React, audience: Iterable[Visitor]
) -> None:
    require(not people.has_flag(store, speaker.player.id, Flag.MUTED), Code.MUTED)
    if isinstance(command, c.Say):
        words = text.clean(command.text, text.MAX_CHAT)
        require(words, Code.EMPTY_TEXT)
        row = ChatRow(speaker.player.id, name, words, None, text.inert(command.phrase) or None)
    else:
        row = ChatRow(speaker.player.id, name, "", command.reaction, None)
    require(speaker.chat_allowance.take(), Code.TOO_FAST)
    # With a full disk, people most need to talk.
    with suppress(WriteFailed), store.transaction():
        chat.save(store, room, row)
    for visitor in audience:
        _send(visitor, room, row)


def send_recent(store: Store, room: str, visitor: Visitor) -> None:
    with suppress(Unreadable):
        for row in chat.recent(store, room):
            _send(visitor, room, row)


def _send(visitor: Visitor, room: str, row: ChatRow) -> None:
    if row.player not in visitor.ignored:
        visitor.send(Chat(row.name, row.text, row.reaction, row.phrase, lobby=room == LOBBY))


def wipe_message(store: Store, player: Player) -> Wipe:
    """Return the message that takes a player's chat off a screen."""
    return Wipe(tuple(sorted({player.name, *chat.names_used_by(store, player.id)})))
