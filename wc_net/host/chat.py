"""Saying things, in the lobby or at a table, and not hearing them."""

from collections.abc import Iterable
from contextlib import suppress

from wc_net import text
from wc_net.host.services import Visitor
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, Refusal, require
from wc_net.protocol.messages import Chat
from wc_net.storage import chat, people
from wc_net.storage.people import Flag
from wc_net.storage.store import Store, Unreadable, WriteFailed

LOBBY = ""


def say(
    store: Store, room: str, speaker: Visitor, name: str, command: c.Say | c.React, audience: Iterable[Visitor]
) -> None:
    if speaker.tv:
        raise Refusal(Code.NOT_NOW, Reason.TV)
    require(not people.has_flag(store, speaker.player.id, Flag.MUTED), Code.MUTED)
    if isinstance(command, c.Say):
        words, phrase = text.clean(command.text, text.MAX_CHAT), text.inert(command.phrase) or None
        require(words, Code.EMPTY_TEXT)
        line = Chat(name, words, phrase=phrase, lobby=room == LOBBY)
    else:
        line = Chat(name, reaction=command.reaction, lobby=room == LOBBY)
    require(speaker.chat_allowance.take(), Code.TOO_FAST)
    # With a full disk, people most need to talk.
    with suppress(WriteFailed), store.transaction():
        chat.save(store, room, speaker.player.id, line)
    for visitor in audience:
        if speaker.player.id not in visitor.ignored:
            visitor.send(line)


def retell(store: Store, room: str, visitor: Visitor) -> None:
    with suppress(Unreadable):
        for speaker, line in chat.recent(store, room):
            if speaker not in visitor.ignored:
                visitor.send(line)
