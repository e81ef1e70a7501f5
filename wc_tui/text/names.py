"""Translate the names that the game gives to horses and bots. A person's name is never translated."""

from wc_net.protocol.messages import SeatInfo
from wc_tui.text.i18n import N_, Translatable, Translator

HORSES = (
    *(N_("Alsab"), N_("Old Rosebud"), N_("Regret"), N_("Top Flight"), N_("Devil Diver"), N_("Grey Lag")),
    *(N_("Twilight Tear"), N_("Zev"), N_("Gallorette"), N_("Sir Barton"), N_("Stymie"), N_("Twenty Grand")),
    *(N_("Armed"), N_("Busher"), N_("Challedon"), N_("Discovery"), N_("Assault"), N_("Exterminator")),
    *(N_("Gallant Fox"), N_("Sysonby"), N_("Colin"), N_("Equipoise"), N_("Phar Lap"), N_("Whirlaway")),
    *(N_("Citation"), N_("Count Fleet"), N_("Man o' War"), N_("War Admiral")),
)
BOTS = (N_("Dusty"), N_("Clover"), N_("Pepper"), N_("Maple"), N_("Biscuit"), N_("Juniper"))


class PlayerName(Translatable, frozen=True):
    """A player's name in a phrase. It is translated if it is one of the game's names for a bot."""

    name: str
    is_bot: bool = False
    stand_in: bool = False
    """Whether a bot acted for this person. The name is then shown as "ann's bot"."""

    def text(self, _: Translator) -> str:
        if self.stand_in and not self.is_bot:
            return _("{name}'s bot", name=self.name)
        return _(self.name) if self.is_bot and self.name in BOTS else self.name


def player_name(seat: SeatInfo, *, stand_in: bool = False) -> PlayerName:
    """Return the name of a seat's player as a value for a phrase, to be translated when it is shown."""
    return PlayerName(seat.name, seat.bot is not None, stand_in)


def translated_player_name(_: Translator, seat: SeatInfo) -> str:
    """Return the name of a seat's player in the reader's language."""
    return player_name(seat).text(_)


def translated_horse_name(_: Translator, name: str) -> str:
    """Return a horse's name in the reader's language. A name from someone's own deck stays as it is."""
    return _(name) if name in HORSES else name
