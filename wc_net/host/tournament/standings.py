"""Works out a tournament's standings and winners from its scores."""

from collections.abc import Collection

from wc_core import scoring
from wc_core.scoring import Score, Total
from wc_net import text
from wc_net.lookalikes import LookalikeSet
from wc_net.protocol.tournaments import CorrectedTable, Placing
from wc_net.protocol.values import Stage
from wc_net.storage import people, tournaments
from wc_net.storage.store import Store
from wc_net.storage.tournament_state import Entrant, TournamentState


def totals(state: TournamentState, without: Collection[str] = ()) -> list[Total]:
    """Add up and rank the entrants' scores, best first."""
    games: dict[str, list[Score]] = {each.id: [] for each in state.entrants}
    for table in state.every_table():
        for seat in table.seats:
            if seat.score and seat.counts:
                games[seat.entrant].append(seat.score)
    return scoring.standings({who: scores for who, scores in games.items() if who not in without})


def names(store: Store, state: TournamentState) -> dict[str, str]:
    """Return what each entrant is called now. No two are alike, and someone who has been erased has a number."""
    stored = people.names_of(store, [each.id for each in state.entrants])
    entrant_names = {}
    taken = LookalikeSet(())
    for number, each in enumerate(state.entrants, 1):
        name = each.id if each.level else stored.get(each.id, f"Player {number}")
        entrant_names[each.id] = text.unique(name, taken.__contains__)
        taken.add(entrant_names[each.id])
    return entrant_names


def placings(store: Store, state: TournamentState, entrant_names: dict[str, str]) -> dict[str, Placing]:
    """Rank the entrants who are not banned. Returns their rows by id, best first."""
    entrants = {each.id: each for each in state.entrants}
    corrected = {who for table in state.every_table() if table.correction for who in table.entrants}
    return {
        total.who: Placing(
            name=entrant_names[total.who],
            place=total.place,
            points=scoring.points(total.share),
            money=total.money,
            games=total.games,
            bot=entrants[total.who].level,
            withdrawn=entrants[total.who].withdrawn,
            corrected=total.who in corrected,
        )
        for total in totals(state, people.banned(store))
    }


def corrected_tables(state: TournamentState) -> tuple[CorrectedTable, ...]:
    """Return each table whose result the organiser has struck out or entered."""
    return tuple(
        CorrectedTable(round_number, number, table.correction)
        for round_number, tables in enumerate(state.drawn, 1)
        for number, table in enumerate(tables, 1)
        if table.correction
    )


def save(
    store: Store, state: TournamentState, before: TournamentState | None, *, is_a_correction: bool = False
) -> None:
    """Store a tournament, with its winners if it has just ended or been corrected. Call it inside a transaction."""
    tournaments.save(store, state, before)
    if before is None or state.stage is not Stage.FINISHED:
        return
    if before.stage is not Stage.FINISHED or is_a_correction:
        tournaments.save_winners(store, state.name, _winners(state, people.banned(store)))


def _winners(state: TournamentState, banned: Collection[str]) -> list[Entrant]:
    """Return the entrants in first place, or none if fewer than two people played."""
    entrants = {each.id: each for each in state.entrants}
    played = [total for total in totals(state, banned) if total.games]
    people_who_played = [total for total in played if not entrants[total.who].level]
    # Beating only bots wins no title.
    if len(people_who_played) < 2:
        return []
    return [entrants[total.who] for total in played if total.place == 1]
