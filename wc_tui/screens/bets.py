"""The bet panel."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from wc_core.components import DIE, FINE, PACE_BONUS, Symbol
from wc_core.payout import factor
from wc_net.protocol.commands import PlaceBet
from wc_tui.client.phrase import horse_name, phrase
from wc_tui.client.table_session import TableSession
from wc_tui.drawing import cards, money, talk
from wc_tui.drawing.bars import Keys
from wc_tui.drawing.line import EMPTY, Line, beside, centred, gap, join, tall, text
from wc_tui.screens.course import CourseScreen
from wc_tui.text.i18n import N_, dollars
from wc_tui.text.wording import PLACES, SYMBOLS

if TYPE_CHECKING:
    from wc_tui.shell import Shell


class BetPanel(CourseScreen):
    def __init__(self, shell: Shell, table_session: TableSession) -> None:
        super().__init__(shell, table_session)
        self._chip = 0
        self._confirming = False

    def point_at(self, horse: int, chip: int | None) -> None:
        self.horse, self._chip, self._confirming = horse, chip or 0, False

    def choice(self) -> Hashable:
        return (self.update.seq, self._confirming) if self.choosing else None

    def keys(self) -> Keys:
        _ = self._
        if not self.choosing:
            return self.shared_keys()
        if self._confirming:
            return [("Enter", _("confirm")), ("Esc n", _("back")), *self.shared_keys()]
        return [("1-7", _("horse")), ("c ←→", _("chip")), ("Enter", _("bet")), *self.shared_keys()]

    def why_not(self, horse: int) -> str:
        return self._("You have already backed {horse}.", horse=horse_name(self.view, horse))

    def choose(self, key: str) -> bool:
        if key == "enter" or (key == "y" and self._confirming):
            if self._confirming:
                self.table_session.act(PlaceBet(self.update.seq, self.horse, self._chip))
            self._confirming = not self._confirming
            return True
        if key in ("c", "tab", "left", "right"):
            hand = sorted(set(self.view.hand), reverse=True)
            at = hand.index(self._chip) if self._chip in hand else 0
            self._chip = hand[(at + (-1 if key == "left" else 1)) % len(hand)]
        elif key not in ("escape", "n", "backspace") and not self.pick_horse(key):
            return False
        self._confirming = False
        return True

    def compose(self, width: int, height: int) -> list[Line]:
        _, view = self._, self.view
        if course := self.fitting_oval(width, height):
            room = course.infield[2]
            table = money.payout_table(_, view.race, view.variants, "chalk", "haze")
            infield = beside((self._stake("chalk", "haze"), min(room - 38, 48)), ([EMPTY, *table], 38))
            chances = cards.die_odds(_, 80, view.seats, self.with_odds)
            body = self.round_the_oval(course, width, height, centred([self._banner(room), *infield], room), chances)
        else:
            body = self._panel(width, height - 3)
        return self.frame(width, height, _("YOUR BET"), body, self._prompt())

    def _panel(self, width: int, height: int) -> list[Line]:
        _, view, inner = self._, self.view, min(width, 106)
        head, *rows, purses = self.cards(inner)
        body = [head, cards.die_odds(_, inner, view.seats, self.with_odds), *rows]
        body += [*[EMPTY] * (height > 18), purses, self._banner(inner)]
        stake = [gap(1) + line for line in self._stake("", "dim")]
        if inner >= 76:
            aside = self._speeds() if self.choosing else [EMPTY, *money.payout_table(_, view.race, view.variants)]
            stake = beside((stake, inner - 38), (aside, 38))
        body += [*tall(stake, 5), *[EMPTY] * (height > 20)]
        said = talk.latest(_, self.table_session.log, inner - 2, height - len(body))
        return centred([*body, *(gap(1) + line for line in said), gap(inner)], width)

    def _banner(self, width: int) -> Line:
        banner = self.scene.banner
        return talk.spoken(self._, banner, "goldink bold").fit(width, "^").on("gold") if banner else EMPTY

    def _face(self, chip: int) -> str:
        return "?" if self.table_session.covered else str(chip)

    def _stake(self, ink: str, dim: str) -> list[Line]:
        """The chips in hand, and what the bet under the cursor would pay."""
        _, view = self._, self.view
        picked = view.hand.index(self._chip) if self.choosing and self._chip in view.hand else None
        if self.table_session.covered:
            picked = None
        hand = (
            text(f"[{self._face(chip)}]", "goldink on gold bold")
            if at == picked
            else text(f"({self._face(chip)})", ink)
            for at, chip in enumerate(view.hand)
        )
        lines = [text(_("Your chips:") + " ", dim) + join(hand, gap(1)) if view.hand else EMPTY]
        if picked is None:
            return tall(lines, 5)
        if not self._chip:
            return tall([*lines, text(_("A 0 is a bluff: no winnings, no fine."), ink)], 5)
        rates, doubled = view.rates(self.horse, self._chip), self._chip * factor(view.race)
        guessed = any(bet.chip is None for bet in view.bets if bet.horse == self.horse)
        amounts = [(_(place), dollars(rate * self._chip)) for place, rate in zip(PLACES, rates, strict=True)]
        extras = [(_("Pace"), f"+{dollars(PACE_BONUS * doubled)}"), (_("Last"), dollars(-FINE * doubled))]
        return [
            *lines,
            text(
                _("If each face-down chip is a 1, it pays:") if guessed else _("If nobody else joins in, it pays:"), dim
            ),
            join(text(label, dim).fit(8) for label, _amount in amounts + extras),
            join(text(amount, f"{ink} bold").fit(8) for _label, amount in amounts + extras),
            EMPTY,
        ]

    def _speeds(self) -> list[Line]:
        _, card = self._, self.view.field[self.horse - 1]
        bars = (
            text(_(SYMBOLS[symbol]), "dim").fit(10)
            + text(f"{DIE.count(symbol)}/6 ", "dim")
            + text("━" * card.speed(symbol), "info")
            + text(f" {card.speed(symbol)}", "bold")
            for symbol in Symbol
        )
        return [talk.named(horse_name(self.view, self.horse), "bold"), *bars]

    def _prompt(self) -> Line:
        if not self.choosing:
            return EMPTY if self.table_session.playback.animating else self.waiting_for(N_("{name} is choosing a bet."))
        if not self._confirming and (hint := self.hint_line()):
            return gap(1) + hint
        line = (
            N_("Bet {chip} on {horse}? It is final. Enter confirms.")
            if self._confirming
            else N_("Your bet: {chip} on {horse}")
        )
        said = phrase(
            line,
            "big",
            chip=self._face(self._chip),
            horse=horse_name(self.view, self.horse),
        )
        return gap(1) + talk.spoken(self._, said)
