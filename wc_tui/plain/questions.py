"""What plain mode asks in each place."""

from collections.abc import Hashable, Iterator
from functools import partial

from wc_net.codes import looks_like_code
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Lobby, Stage, Tournament, Welcome
from wc_net.protocol.options import OPTIONS
from wc_tui.actions import joining, lists, new_game, practice, readouts, reviews, tournaments
from wc_tui.actions.action import PlayerAction
from wc_tui.client import daily_text, directions, narration, review_text
from wc_tui.client.app_state import AppState
from wc_tui.client.base_session import LoginStep
from wc_tui.client.game_review import GameReview
from wc_tui.client.local_game import LocalGame
from wc_tui.client.missed_ending import MissedEnding
from wc_tui.client.puzzle import Puzzle, PuzzleStep
from wc_tui.client.replay import Replay
from wc_tui.client.second_try import SecondTry
from wc_tui.client.session import PendingMerge
from wc_tui.client.table_session import TableSession
from wc_tui.client.tournament_session import TournamentSession
from wc_tui.client.tutorial import Tutorial
from wc_tui.client.tutorial_script import CARD, GOAL
from wc_tui.plain.frontend import PlainFrontend
from wc_tui.plain.output import Output
from wc_tui.plain.question import Answerer, Question, on_enter
from wc_tui.plain.turns import TurnQuestions
from wc_tui.text import merging, wording
from wc_tui.text import tournament as tournament_words
from wc_tui.text.i18n import Translator

_PLACINGS_TOLD_UNASKED = 12


class Questions:
    """Works out the question for wherever the player is."""

    def __init__(self, state: AppState, output: Output) -> None:
        self._state = state
        self._session = state.session
        self._frontend = PlainFrontend(state, output)
        self._turns = TurnQuestions(state.session)
        self._tournament_introduced: str | None = None

    @property
    def _(self) -> Translator:
        return self._state.translator

    def current(self) -> Question | None:
        """Return what the player is being asked, or None if nothing is."""
        session = self._session
        if session.me is None:
            return None
        if session.pending_merge:
            return self._about_merging(session.pending_merge)
        match place := self._state.place:
            case LoginStep.CONNECTING:
                return None
            case LoginStep.CHOOSING_NAME:
                return self._for_a_name(session.me)
            case LoginStep.CONFIRMING_IDENTITY:
                return self._about_identity(session.me)
            case LoginStep.KNOCKING:
                return Question(place, lambda: [self._(wording.KNOCKING)])
            case Lobby():
                play = self._on_enter(new_game.usual_game(self._state))
                return Question("lobby", partial(self._lobby_lines, place), play)
            case TournamentSession():
                return self._in_a_tournament(place)
            case TableSession() if session.tournament_session and place.latest.table.stage is not Stage.PLAYING:
                # News of the tournament comes a moment after the game's end.
                is_out_of_date = session.tournament_session.latest.table == place.latest.table.name
                return None if is_out_of_date else self._in_a_tournament(session.tournament_session)
            case TableSession():
                return self._at_a_table(place)
            case Tutorial():
                return self._in_the_tutorial(place)
            case GameReview():
                return self._in_a_review(place)
            case Replay():
                return self._in_a_replay(place)
            case SecondTry():
                return self._in_a_local_game(place)
            case Puzzle():
                return self._in_a_puzzle(place)
            case MissedEnding():
                # It is read out as soon as it comes, and then dismissed.
                return None

    def _on_enter(self, action: PlayerAction) -> Answerer:
        """Return an answerer that does an action on an empty line."""
        return on_enter(partial(self._frontend.perform, action))

    def _for_a_name(self, me: Welcome) -> Question:
        """Ask a newcomer for their name or their rejoin code."""

        def answer(words: list[str]) -> bool:
            typed = " ".join(words) or me.name
            if typed in ("help", "?", "quit") or typed.startswith(("language ", "rejoin ")):
                return False
            if looks_like_code(typed):
                self._session.rejoin(typed)
            else:
                self._session.log_in_as(typed)
            return True

        _ = self._
        prompt = _(
            "Welcome to Winner's Circle! Type your name or a rejoin code, or press Enter to be {name}.", name=me.name
        )
        return Question("name", lambda: [prompt], answer)

    def _about_identity(self, me: Welcome) -> Question:
        """Ask a newcomer whether they are the absent player whose name they gave."""
        lines = [
            self._(wording.IS_THAT_YOU, name=me.namesake),
            self._("If so, type rejoin and your code, or claim to ask the table. If not, press Enter."),
        ]
        return Question("identity", lambda: lines, on_enter(self._session.go_to_destination))

    def _about_merging(self, merge: PendingMerge) -> Question:
        """Ask whether to be a link's player for now, to merge with them, or neither."""
        _ = self._
        offer = merge.offer
        lines = merging.notes(_, offer)
        lines.append(_("Press Enter to be {name} here just for now, or type back.", name=offer.owner.name))
        if not offer.obstacle:
            lines += [merging.warning(_, offer), _("To merge them, type merge.")]

        def answer(words: list[str]) -> bool:
            if words not in ([], ["merge"], ["back"]):
                return False
            self._session.pending_merge = None
            if words != ["back"]:
                self._session.rejoin(merge.code, c.LinkUse.LINK if words else c.LinkUse.BORROW)
            return True

        return Question(offer, lambda: lines, answer)

    def _lobby_lines(self, lobby: Lobby) -> Iterator[str]:
        yield from readouts.tables(self._, lobby)
        if self._state.alone:
            yield self._("Lobby. Press Enter for a quick game against bots, or type: tutorial, setup, or help.")
        else:
            yield self._("Lobby. Press Enter to play with the others, or type: quick, tutorial, join NAME, or help.")

    def _at_a_table(self, table_session: TableSession) -> Question | None:
        """Ask for whatever the table offers. After a daily race, first read out its results."""
        question = self._turns.question(table_session)
        results = practice.results_at_table(self._state)
        if question is None or results is None:
            return question
        report = list(filter(None, (said.text(self._) for said in daily_text.report(results))))
        return Question((results, question.topic), lambda: [*report, *question.lines()], question.answer)

    def _in_a_tournament(self, followed: TournamentSession) -> Question:
        """Tell how a tournament stands, and offer whatever comes next in it."""
        _ = self._
        tournament = followed.latest

        def asking(prompt: str, answer: Answerer | None = None) -> Question:
            def lines() -> list[str]:
                return [*self._tournament_news(tournament), prompt]

            topic = _news_in(tournament)
            return Question(topic, lines, answer) if answer else Question(topic, lines)

        if tournament.table:
            return asking(_("Your game is running. Press Enter to go to it."), self._on_enter(joining.ENTER))
        if tournament.stage is Stage.WAITING and not tournament.entered:
            return asking(_("Press Enter to play in it."), self._on_enter(joining.ENTER))
        if tournament.is_open_to_a_latecomer:
            return asking(_(tournament_words.LATECOMER), self._on_enter(joining.ENTER))
        if followed.may_be_ready:
            return asking(_("Press Enter when you are ready."), self._on_enter(tournaments.READY))
        if tournament.stage is Stage.FINISHED:
            return asking(_("Type lobby, or press Enter to quit."), on_enter(self._session.quit))
        if tournament.may_start:
            return asking(_("Type start when everyone is in, or help."))
        return asking(_("Type standings, draw or help."))

    def _tournament_news(self, tournament: Tournament) -> Iterator[str]:
        """Yield a tournament's terms before it starts, its standings between rounds, and what it is waiting for."""
        _ = self._
        yield f"{tournament.title}: {tournament_words.progress(_, tournament)}."
        if tournament.stage is Stage.WAITING:
            yield tournament_words.describe_options(_, tournament)
            yield from self._introduction(tournament)
        elif not tournament.running:
            for index, placing in enumerate(tournament.standings):
                if index < _PLACINGS_TOLD_UNASKED or placing.name == tournament.you:
                    yield tournament_words.placing(_, placing)
        if corrections := tournament_words.describe_corrections(_, tournament.corrections):
            yield corrections
        is_drawn = any(tournament.you in table.players for table in tournament.tables)
        if tournament.entered and tournament.running and not is_drawn and tournament.has_a_round_to_come:
            yield _("You play from the next round.")
        yield tournament_words.describe_status(_, tournament)

    def _introduction(self, tournament: Tournament) -> Iterator[str]:
        """Yield how a tournament is scored and how to invite people to it, but only the first time."""
        if self._tournament_introduced == tournament.name:
            return
        self._tournament_introduced = tournament.name
        yield self._(tournament_words.SCORING)
        for line in directions.to_tournament(self._session.me, tournament.name).lines:
            yield self._("Invite:") + f" {line}"

    def _in_the_tutorial(self, tutorial: Tutorial) -> Question | None:
        """Say the coach's words, and then ask for the lesson's action or for Enter."""
        _ = self._
        lesson = tutorial.lesson
        table_session = tutorial.table_session
        if lesson is None:
            return None
        prompt = _("Press Enter to go on, or type lobby to stop.") if lesson is GOAL else _("Press Enter to go on.")
        go_on = Question(None, lambda: [prompt], self._on_enter(lists.NEXT_LESSON))
        question = self._turns.question(table_session) if lesson.action else go_on
        if question is None:
            return None
        lines = [] if self._turns.is_confirming(table_session) else [_("Coach: {words}", words=_(lesson.words))]
        if lesson is CARD and table_session.latest.view:
            lines += narration.field(_, table_session.latest.view)
        return Question((lesson, question.topic), lambda: [*lines, *question.lines()], question.answer)

    def _in_a_review(self, review: GameReview) -> Question:
        """Read the report out, once it is complete, and offer the replay."""
        _ = self._
        if review.progress < 1:
            return Question(review, lambda: [_("Working it out. The first time, that can take half a minute.")])
        prompt = _("Press Enter to step through the game, or type: go, player, back, or help.")

        def lines() -> list[str]:
            return [*review_text.spoken_report(_, review), prompt]

        return Question((review, review.seat), lines, self._on_enter(reviews.REPLAY))

    def _in_a_replay(self, replay: Replay) -> Question:
        """Say how the game stands at this step, and offer the next one."""
        _ = self._
        review = replay.review
        lines = [
            _("Step {step} of {steps}.", step=review.at + 1, steps=len(review.steps)),
            _("Chance of winning the game") + ": " + ", ".join(review_text.winning_chances(review)) + ".",
        ]
        if review.better(review.at + 1):
            lines.append(review_text.coming_mistake(review, review.at + 1).text(_))
        if review.at == len(review.steps) - 1:
            lines.append(_("That was the last step. Press Enter for the report."))
            return Question((replay, review.at), lambda: lines, self._on_enter(reviews.GO_BACK))
        lines.append(_("Press Enter for the next step, or type: previous, retry, back, or help."))
        return Question((replay, review.at), lambda: lines, self._on_enter(reviews.STEP_FORWARD))

    def _in_a_puzzle(self, puzzle: Puzzle) -> Question | None:
        """Ask for the answer, and then read out the verdict and offer the next puzzle."""
        if puzzle.step is not PuzzleStep.ANSWERED:
            return self._in_a_local_game(puzzle)
        lines = list(filter(None, (said.text(self._).strip() for said in puzzle.verdict())))
        lines.append(self._("Press Enter for the next puzzle, or type: continue, back, or help."))
        return Question((puzzle, "answered"), lambda: lines, self._on_enter(practice.PUZZLE))

    def _in_a_local_game(self, game: LocalGame) -> Question | None:
        """Ask as at any table, and at the end give the result."""
        if game.is_over:
            lines = [game.outcome, self._("Press Enter to go on.")]
            return Question((game, "over"), lambda: lines, self._on_enter(reviews.GO_BACK))
        question = self._turns.question(game.table_session)
        return Question((game, question.topic), question.lines, question.answer) if question else None


def _news_in(tournament: Tournament) -> Hashable:
    """Return a value that changes whenever a tournament has news that is worth reading out."""
    entrants = len(tournament.standings) if tournament.may_start else None
    progress = (tournament.stage, tournament.round, bool(tournament.running), tournament.held, tournament.corrections)
    terms = (tournament.rounds, tournament.deck, *(getattr(tournament, name) for name in OPTIONS))
    return tournament.name, progress, terms, tournament.entered, entrants
