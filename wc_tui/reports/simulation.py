"""The results of a simulation, as text or JSON."""

import json
import statistics
from typing import Any

from wc_core.simulation import win_share_interval
from wc_tui.simulation.plan import SimulationPlan
from wc_tui.simulation.totals import SeatTotals


def simulation_json(plan: SimulationPlan, totals: list[SeatTotals]) -> str:
    """Return a JSON object with what was played, and each seat's figures."""
    seats = [_seat_figures(seat, plan.games) for seat in totals]
    return json.dumps(
        {"games": plan.games, "seed": plan.seed, "variants": plan.variants, "sprint": plan.sprint, "seats": seats}
    )


def simulation_text(plan: SimulationPlan, totals: list[SeatTotals]) -> str:
    """Return a line that says what was played, and under it a table of each seat's figures."""
    kind = "sprints" if plan.sprint else "games"
    variants = ", ".join(plan.variants) or "classic"
    lines = [
        f"{plan.games} {kind}, {variants}, seed {plan.seed}",
        "Seat  Bot        Wins   95% interval   Mean money   Median decision",
    ]
    for number, seat in enumerate(totals, 1):
        figures = _seat_figures(seat, plan.games)
        low, high = figures["interval"]
        wins = f"{figures['win_share']:7.1%}  {low:6.1%} -{high:6.1%}"
        money = f"${figures['mean_money']:,.0f}"
        lines.append(f"{number:4}  {seat.bot:8}{wins}{money:>12}{figures['median_decision_ms']:15.2f} ms")
    return "\n".join(lines)


def _seat_figures(seat: SeatTotals, games: int) -> dict[str, Any]:
    """Return one seat's statistics, rounded and named as the JSON has them."""
    return {
        "bot": seat.bot,
        "wins": round(seat.wins, 3),
        "win_share": round(seat.wins / games, 4),
        "interval": [round(bound, 4) for bound in win_share_interval(seat.wins, games)],
        "mean_money": round(seat.money / games, 1),
        "median_decision_ms": round(statistics.median(seat.decision_seconds) * 1000, 3),
    }
