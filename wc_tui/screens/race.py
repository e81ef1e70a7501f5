"""The race: on the oval, in lanes, or squeezed onto a phone."""

from collections.abc import Hashable

from wc_core import track
from wc_core.components import HOME
from wc_core.state import Phase
from wc_net.protocol.commands import MoveHorse
from wc_tui.client.phrase import Phrase, Spot, Term, Value, horse_name, phrase
from wc_tui.drawing import art, lanes, money, talk
from wc_tui.drawing.bars import Keys
from wc_tui.drawing.line import EMPTY, Line, beside, centred, gap, tall, text
from wc_tui.drawing.oval import Oval
from wc_tui.screens.base import STEPS
from wc_tui.screens.course import CourseScreen
from wc_tui.text.i18n import N_
from wc_tui.text.wording import ORDINALS, SYMBOLS

_ARROWS = STEPS | {"left": -1, "right": 1, "tab": 1}
_ROWS_FOR_THE_DIE = 23


class Race(CourseScreen):
    def choice(self) -> Hashable:
        return self.update.seq if self.table_session.to_play else None

    def keys(self) -> Keys:
        _ = self._
        if self.choosing:
            return [("1-7", _("horse")), ("Enter", _("move")), *self.shared_keys()]
        return [("Enter", _("roll")), *self.shared_keys()] if self.table_session.to_play else self.shared_keys()

    def why_not(self, horse: int) -> str:
        line = N_("{horse} is home.") if horse in self.view.podium else N_("{horse} has already moved in this round.")
        return self._(line, horse=horse_name(self.view, horse))

    def choose(self, key: str) -> bool:
        if key == "enter" or (key == " " and not self.choosing):
            self.table_session.act(
                MoveHorse(self.update.seq, self.horse) if self.choosing else self.table_session.offered[0]
            )
            return True
        return self.choosing and self.pick_horse(key, _ARROWS)

    def compose(self, width: int, height: int) -> list[Line]:
        if course := self.fitting_oval(width, height):
            body = self.round_the_oval(course, width, height, self._infield(course))
        else:
            body = self._in_lanes(width, height - 3)
        return self.frame(
            width,
            height,
            self._("YOUR MOVE") if self.choosing else self._("YOUR ROLL"),
            body,
            self._prompt(width, height),
        )

    def _die(self, *, picture: bool) -> tuple[Line, ...]:
        tumbling = self.scene.tumbling
        return art.die(
            self._, tumbling or self.view.roll, settled=not tumbling and bool(self.view.roll), picture=picture
        )

    def _banner(self, width: int) -> Line:
        banner = self.scene.banner
        if banner is None:
            return EMPTY
        stars = text("  ★  ", "goldink")
        return (stars + talk.spoken(self._, banner, "goldink bold") + stars).fit(width, "^").on("gold")

    def _infield(self, course: Oval) -> list[Line]:
        _, view = self._, self.view
        room = course.infield[2]
        table = money.payout_table(_, view.race, view.variants, "chalk", "haze")
        podium = [
            text(_(place), "haze").fit(5)
            + (
                talk.named(horse_name(view, view.podium[at]), "chalk bold")
                if at < len(view.podium)
                else text(" ·", "haze")
            )
            for at, place in enumerate(ORDINALS[:3])
        ]
        pace = text("◆", "gold").fit(5) + (
            talk.named(horse_name(view, view.pace), "chalk") if view.pace else text(" ·", "haze")
        )
        board = beside(
            (self._die(picture=not self.shell.ascii_only), 15), ([EMPTY, *table], 41), ([EMPTY, *podium, pace], 23)
        )
        return [self._banner(room), *centred(tall(board, 5), room)]

    def _in_lanes(self, width: int, height: int) -> list[Line]:
        _, view, inner = self._, self.view, min(width, 106)
        body = [lanes.rail(_, inner, view.pace is not None)] if height > 17 else []
        body += lanes.lanes(_, self.scene, view, inner, self.cursor)
        banner = self._banner(inner)
        if height > 20:
            body.append(banner or art.fence(inner).on("infield"))
        body += self.cards(inner)
        body += [EMPTY] * (height - len(body) > 4)
        room = height - len(body)
        if room < 3:
            said = [banner] if banner else self._last_words(inner, room)
            return centred([*body, *said], width)
        said = talk.latest(_, self.table_session.log, inner - 14, room)
        return centred(
            [*body, *beside(((gap(1) + line for line in self._die(picture=False)), 13), (said, inner - 13))], width
        )

    def _last_words(self, width: int, height: int) -> list[Line]:
        # With so little room, the start of each remark says more than its end.
        said = [said for said in list(self.table_session.log)[-8:] if said.tone != "roll"][-height:]
        return [talk.in_brief(self._, each).fit(width) for each in said]

    def _prompt(self, width: int, height: int) -> Line:
        _, view, scene = self._, self.view, self.scene
        # A small window has no room for the die itself.
        if scene.tumbling and height < _ROWS_FOR_THE_DIE:
            return text(f" {art.GLYPHS[scene.tumbling]} …", "dim")
        if scene.runner:
            return text(" " + _("Blocked! It falls back."), "bad bold") if scene.blocked else EMPTY
        if hint := self.hint_line():
            return gap(1) + hint
        if view.phase is Phase.ROLLING or view.roll is None:
            yours = text(" " + _("Your turn. Press Enter to roll."), "accent bold")
            return yours if view.turn in self.update.mine else self.waiting_for(N_("{name} is about to roll."))
        rolled = text(f" {art.GLYPHS[view.roll]} {_(SYMBOLS[view.roll]).upper()} ", "bold")
        if not self.choosing:
            return rolled + self.waiting_for(N_("{name} is choosing a horse."))
        move = talk.spoken(_, self._move_in_words(brief=width < 76))
        return rolled + gap(1) + move

    def _move_in_words(self, *, brief: bool) -> Phrase:
        view = self.view
        landing = next(landing for landing in view.landings if landing.horse == self.horse)
        values: dict[str, Value] = {"horse": horse_name(view, self.horse), "space": Spot(landing.end)}
        values["spaces"] = landing.end - view.positions[self.horse - 1]
        line = N_("Move {horse} by {spaces}, to {space}?")
        if landing.end == HOME:
            line, values["place"] = N_("Bring {horse} home {place}?"), Term(ORDINALS[min(len(view.podium), 2)])
        elif landing.end < landing.aim and not brief and (other := track.blocker(view.positions, landing.aim)):
            line, values["other"] = N_("Move {horse}? {other} blocks it: to {space}."), horse_name(view, other)
        return phrase(line, "big", **values)
