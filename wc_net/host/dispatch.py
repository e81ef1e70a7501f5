"""Lists every command, with who may send it and what handles it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wc_net.host.alerts import Alerter
from wc_net.host.approvals import Approvals
from wc_net.host.daily import DailyRaces
from wc_net.host.devices import Devices
from wc_net.host.endings import Endings
from wc_net.host.guest import Guest
from wc_net.host.joining import Joining
from wc_net.host.lobby import LobbyFeed
from wc_net.host.login import Logins
from wc_net.host.operators import Operators
from wc_net.host.own_account import OwnAccount
from wc_net.host.permissions import Permission
from wc_net.host.place import FollowingTournament, InLobby
from wc_net.host.puzzles import PuzzleKeeper
from wc_net.host.queries import Queries
from wc_net.host.table import handlers, votes
from wc_net.host.table.table import Table
from wc_net.host.tournament.commands import TournamentCommands
from wc_net.protocol import commands as c

Handler = Callable[[Guest, Any], object]


def _anywhere(_guest: Guest, _command: c.Command) -> bool:
    return True


def _in_the_lobby(guest: Guest, _command: c.Command) -> bool:
    return isinstance(guest.place, InLobby)


def _following_a_tournament(guest: Guest, _command: c.Command) -> bool:
    return isinstance(guest.place, FollowingTournament)


def _in_a_tournament(guest: Guest, _command: c.Command) -> bool:
    return guest.tournament is not None


def _holds_a_tournament(guest: Guest, command: c.Hold) -> bool:
    return _in_a_tournament(guest, command) or bool(command.tournament)


def _configures_a_tournament(guest: Guest, command: c.Configure) -> bool:
    sets_rounds = _in_a_tournament(guest, command) and command.rounds is not None
    return sets_rounds or _following_a_tournament(guest, command)


def _gives_money(_guest: Guest, command: c.Cardboard) -> bool:
    return bool(command.money)


def _at_table(handler: Callable[[Table, Guest, Any], object]) -> Handler:
    """Wrap a handler so that it is passed the guest's table. The route's permission ensures that there is one."""

    def handle(guest: Guest, command: c.Command) -> None:
        assert guest.table
        handler(guest.table, guest, command)

    return handle


@dataclass(frozen=True)
class Route:
    """Says which handler a type of command goes to, and which permission its sender needs."""

    command: type[c.Command]
    permission: Permission
    handler: Handler
    applies_to: Callable[[Guest, Any], bool] = _anywhere
    """A command that has several routes takes the first that applies to its sender and to it."""


def routes(
    login: Logins,
    own_account: OwnAccount,
    devices: Devices,
    joining: Joining,
    lobby: LobbyFeed,
    queries: Queries,
    tournaments: TournamentCommands,
    operators: Operators,
    approvals: Approvals,
    endings: Endings,
    daily_races: DailyRaces,
    puzzles: PuzzleKeeper,
    alerter: Alerter,
) -> list[Route]:
    """Return the routes of all commands. Of several routes for one command, the most specific comes first."""
    return [
        Route(c.Hello, Permission.ANYONE, login.greet),
        Route(c.AskTurns, Permission.ANYONE, queries.send_turns),
        Route(c.Ping, Permission.GREETED, lambda _guest, _command: None),
        Route(c.Rename, Permission.GREETED, own_account.rename),
        Route(c.SaveSettings, Permission.GREETED, own_account.save_settings),
        Route(c.Rejoin, Permission.GREETED_PERSON, login.rejoin),
        # These are about the guest's own player.
        Route(c.Mute, Permission.PERSON, own_account.mute),
        Route(c.Erase, Permission.PERSON, own_account.erase),
        Route(c.AskLink, Permission.PERSON, devices.offer_link),
        Route(c.AskProfile, Permission.PERSON, devices.send_profile),
        Route(c.DropDevice, Permission.PERSON, devices.drop),
        Route(c.NewCode, Permission.PERSON, devices.replace_code),
        Route(c.SetAlerts, Permission.PERSON, alerter.set_alerts),
        Route(c.SawEnding, Permission.PERSON, endings.mark_seen),
        Route(c.AskDaily, Permission.PERSON, daily_races.send_todays_results),
        Route(c.AskPuzzles, Permission.PERSON, puzzles.send_puzzles),
        Route(c.AnswerPuzzle, Permission.PERSON, puzzles.note_answer),
        # These take the guest somewhere.
        Route(c.Browse, Permission.ADMITTED, joining.browse),
        Route(c.Join, Permission.ADMITTED, joining.join),
        Route(c.Find, Permission.ADMITTED, joining.join),
        Route(c.Gather, Permission.PERSON, joining.gather),
        Route(c.NewTable, Permission.PERSON, joining.new_table),
        Route(c.QuickGame, Permission.PERSON, joining.quick_game),
        Route(c.Daily, Permission.PERSON, joining.daily_race),
        Route(c.Claim, Permission.PERSON, joining.claim),
        # These ask about past games.
        Route(c.AskHistory, Permission.ADMITTED, queries.send_history),
        Route(c.AskSeason, Permission.ADMITTED, queries.send_season),
        Route(c.AskRecord, Permission.ADMITTED, queries.send_record),
        Route(c.AskReview, Permission.ADMITTED, queries.send_review),
        # These are sent in the lobby.
        Route(c.Say, Permission.PERSON, lobby.say, _in_the_lobby),
        Route(c.React, Permission.PERSON, lobby.say, _in_the_lobby),
        # These are about tournaments. Where only the organiser may send one, its handler checks that.
        Route(c.NewTournament, Permission.PERSON, tournaments.create),
        Route(c.Follow, Permission.ADMITTED, tournaments.follow),
        Route(c.Enter, Permission.PERSON, tournaments.enter),
        Route(c.Withdraw, Permission.ADMITTED, tournaments.withdraw),
        Route(c.StartTournament, Permission.ADMITTED, tournaments.start),
        Route(c.EndTournament, Permission.ADMITTED, tournaments.end),
        Route(c.Strike, Permission.ADMITTED, tournaments.strike),
        Route(c.Cardboard, Permission.ADMITTED, tournaments.score_cardboard, _gives_money),
        Route(c.Cardboard, Permission.ADMITTED, tournaments.await_cardboard),
        Route(c.AddBot, Permission.ADMITTED, tournaments.add_bot, _following_a_tournament),
        Route(c.Remove, Permission.ADMITTED, tournaments.remove, _following_a_tournament),
        Route(c.Configure, Permission.ADMITTED, tournaments.configure, _configures_a_tournament),
        Route(c.Hold, Permission.ADMITTED, tournaments.hold, _holds_a_tournament),
        Route(c.Ready, Permission.ADMITTED, tournaments.set_ready, _in_a_tournament),
        Route(c.Answer, Permission.SEATED, _at_table(tournaments.answer), _in_a_tournament),
        # These are sent at a table.
        Route(c.Say, Permission.PERSON_AT_TABLE, _at_table(handlers.say)),
        Route(c.React, Permission.PERSON_AT_TABLE, _at_table(handlers.say)),
        Route(c.Sit, Permission.PERSON_AT_TABLE, _at_table(handlers.sit)),
        Route(c.AskAdvice, Permission.AT_TABLE, _at_table(handlers.advise)),
        Route(c.Ready, Permission.SEATED, _at_table(handlers.set_ready)),
        Route(c.PlaceBet, Permission.SEATED, _at_table(handlers.play)),
        Route(c.RollDie, Permission.SEATED, _at_table(handlers.play)),
        Route(c.MoveHorse, Permission.SEATED, _at_table(handlers.play)),
        Route(c.NextRace, Permission.SEATED, _at_table(handlers.finish_reading)),
        Route(c.TakeBack, Permission.SEATED, _at_table(votes.ask_to_take_back)),
        Route(c.Answer, Permission.SEATED, _at_table(votes.answer)),
        Route(c.TakeOver, Permission.SEATED, _at_table(handlers.take_over)),
        Route(c.AddCompanion, Permission.SEATED, _at_table(handlers.add_companion)),
        # Anyone may remove their own companion, and only the owner anyone else.
        Route(c.Remove, Permission.SEATED, _at_table(handlers.remove)),
        Route(c.Start, Permission.OWNER, _at_table(handlers.start)),
        Route(c.Hold, Permission.OWNER, _at_table(handlers.hold)),
        Route(c.DealAgain, Permission.OWNER, _at_table(handlers.deal_again)),
        Route(c.AddBot, Permission.OWNER, _at_table(handlers.add_bot)),
        Route(c.Configure, Permission.OWNER, _at_table(handlers.configure)),
        Route(c.Assist, Permission.OWNER, _at_table(handlers.assist)),
        Route(c.GiveSeat, Permission.OWNER, _at_table(handlers.give_seat)),
        # These are for running the host.
        Route(c.AskClub, Permission.OPERATOR, operators.send_club),
        Route(c.Silence, Permission.OPERATOR, operators.silence),
        Route(c.Ban, Permission.OPERATOR, operators.ban),
        Route(c.Unban, Permission.OPERATOR, operators.unban),
        Route(c.RenamePerson, Permission.OPERATOR, operators.rename_person),
        Route(c.WipeChat, Permission.OPERATOR, operators.wipe_chat),
        Route(c.RenameTable, Permission.OPERATOR, operators.rename_table),
        Route(c.CloseTable, Permission.OPERATOR, operators.close_table),
        Route(c.Announce, Permission.OPERATOR, operators.announce),
        Route(c.NewSeason, Permission.OPERATOR, operators.new_season),
        Route(c.Door, Permission.OPERATOR, approvals.set_knocking),
        Route(c.LetIn, Permission.OPERATOR, approvals.let_in),
    ]
