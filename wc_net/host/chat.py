"""Stores and delivers chat, in the lobby and at tables.

A room is a table's name, or `LOBBY`.
"""

from collections.abc import Collection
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
    store: Store, room: str, speaker: Visitor, name: str, command: c.Say | c.React, audience: Collection[Visitor]
) -> None:
    """Store a chat message or a reaction under `name`, and send it to the audience.

    It is refused if it is empty, or if the speaker is muted or is sending too fast.
    """
    require(not people.has_flag(store, speaker.player.id, Flag.MUTED), Code.MUTED)
    now = store.clock.date()
    if isinstance(command, c.Say):
        words = text.clean(command.text, text.MAX_CHAT)
        require(words, Code.EMPTY_TEXT)
        row = ChatRow(speaker.player.id, name, words, None, text.strip_controls(command.phrase) or None, now)
    else:
        row = ChatRow(speaker.player.id, name, "", command.reaction, None, now)
    require(speaker.chat_allowance.take(), Code.TOO_FAST)
    # The message is sent even if it cannot be stored, since a full disk is when people most need to talk.
    with suppress(WriteFailed), store.transaction():
        chat.save(store, room, row)
        chat.mark_seen(store, room, [visitor.player.id for visitor in audience], latest=1)
    for visitor in audience:
        _send(visitor, room, row)


def send_recent(store: Store, room: str, visitor: Visitor) -> None:
    """Send a room's recent chat to someone who has just arrived."""
    with suppress(Unreadable, WriteFailed):
        recent = chat.recent(store, room, visitor.player.id)
        for row, is_seen in recent:
            _send(visitor, room, row, earlier=True, seen=is_seen)
        if not all(is_seen for _row, is_seen in recent):
            with store.transaction():
                chat.mark_seen(store, room, [visitor.player.id])


def _send(visitor: Visitor, room: str, row: ChatRow, *, earlier: bool = False, seen: bool = False) -> None:
    """Send one chat message, unless the visitor has muted its speaker."""
    if row.player not in visitor.ignored:
        content = (row.name, row.text, row.reaction, row.phrase)
        visitor.send(Chat(*content, lobby=room == LOBBY, said=row.said, earlier=earlier, seen=seen))


def wipe_message(store: Store, player: Player) -> Wipe:
    """Return the message that takes a player's chat off a screen."""
    return Wipe(tuple(sorted({player.name, *chat.names_used_by(store, player.id)})))
