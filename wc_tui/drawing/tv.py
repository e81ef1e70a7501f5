"""What only a TV shows: a large invitation, and a tournament's draw, standings and ceremony."""

import math
from typing import NamedTuple

from wc_net.protocol.messages import SeatInfo, Stage, Tournament
from wc_tui.client.directions import Directions
from wc_tui.drawing import art, lettering, players
from wc_tui.drawing import tournament as pictures
from wc_tui.drawing.line import EMPTY, Line, beside, centred, flow, paragraph, text
from wc_tui.drawing.qr import qr
from wc_tui.text import tournament as words
from wc_tui.text.i18n import Translator

_WIDTH_BESIDE_A_QR_CODE = 42
_COLUMN_GAP = 3
# With no QR code, the horses are drawn only if they leave this many rows for the large letters.
_ROWS_FOR_LARGE_LETTERS = 9
_MOST_ROWS_OF_CORRECTIONS = 2
_ROWS_UNDER_A_CEREMONY = 9


class TvInvitation(NamedTuple):
    """How to come in, and who has. The link has a private table's code, which only the QR code may show."""

    directions: Directions
    is_private: bool = False
    seats: tuple[SeatInfo, ...] = ()
    tournament: Tournament | None = None

    @property
    def public_link(self) -> str:
        """The link without any code, or "" if there is no link."""
        return (self.directions.link or "").partition("#")[0]


def _in_large_letters(parts: tuple[str, ...], width: int, height: int, ascii_only: bool) -> list[Line]:
    """Draw an address or a command, broken into lines in whichever way allows the largest letters."""
    space = " " if " " in parts[0] else ""
    ways = [parts, (space.join(parts[:2]), *parts[2:]), (parts[0], space.join(parts[1:])), (space.join(parts),)]
    drawings = [
        (way, lettering.draw_large_text(way, width, height, "accent", ascii_only=ascii_only))
        for way in ways
        if all(way)
    ]
    _way, largest = max(drawings, key=lambda drawing: len(drawing[1]) / len(drawing[0]))
    return largest


def _featured_parts(invitation: TvInvitation) -> tuple[str, ...]:
    """Return the way in that most people will take, in the pieces between which a line may break."""
    site, slash, path = invitation.public_link.removeprefix("http://").partition("/")
    if path:
        return site, slash + path
    return (site,) if site else invitation.directions.command_parts


def _who_has_come(_: Translator, invitation: TvInvitation, width: int, rows: int) -> list[Line]:
    """Draw the table's players, each with a tick once they are ready, or the tournament's entrants."""
    lines: list[Line] = []
    if invitation.seats:
        names = [
            players.mark_and_name(_, index, seat, width - 2) + text(" ✓" if seat.ready else "", "good")
            for index, seat in enumerate(invitation.seats)
        ]
        lines += [EMPTY, *flow(names, width, 4)]
    if invitation.tournament:
        # The latest come first, since they are the ones who look for their names.
        entrants = flow((text(each.name, "bold") for each in reversed(invitation.tournament.standings)), width, 3)
        lines += [EMPTY, *entrants[: max(2, rows // 5)], EMPTY, *paragraph(_(words.SCORING), width, "dim")]
    return lines


def _instructions(_: Translator, invitation: TvInvitation, width: int, has_qr_code: bool) -> list[Line]:
    """Draw the ways in, at their ordinary size."""
    lines: list[Line] = []
    if invitation.public_link:
        lead = _("Point a phone's camera here, or open:") if has_qr_code else _("In a browser, open:")
        lines += [*paragraph(lead, width, "bold"), *paragraph(invitation.public_link, width, "info bold"), EMPTY]
    if invitation.directions.command:
        lines.append(text(_("Or in a terminal, type:") if lines else _("To play, type:"), "bold"))
    lines += paragraph(invitation.directions.command, width, "info bold")
    if invitation.is_private:
        lines += paragraph(_("Then the table's code, which its players have."), width, "dim")
    return lines


def invitation_picture(
    size: tuple[int, int], _: Translator, invitation: TvInvitation, rows: int, ascii_only: bool
) -> list[Line]:
    """Draw the invitation, with its first way in in large letters, and its QR code at the right if that fits."""
    full_width, _height = size
    link = invitation.directions.link
    code = qr(link, full_width - _WIDTH_BESIDE_A_QR_CODE, rows, ascii_only=ascii_only) if link else ()
    width = full_width - len(code[0]) - _COLUMN_GAP if code else full_width
    lines = _instructions(_, invitation, width, bool(code)) + _who_has_come(_, invitation, width, rows)
    spare_rows = rows - len(lines) - 2
    horses = [*art.parade(width, ascii_only=ascii_only), EMPTY]
    if spare_rows - len(horses) < (0 if code else _ROWS_FOR_LARGE_LETTERS):
        horses = []
    featured = _featured_parts(invitation)
    large = _in_large_letters(featured, width - 2, spare_rows - len(horses), ascii_only) if featured else []
    if large:
        lines[1:1] = [EMPTY, *large, EMPTY]
    lines = [*horses, *(line.fit(width, "^") for line in lines)][:rows]
    if not code:
        return lines
    above_words = [EMPTY] * ((len(code) - len(lines)) // 2)
    above_code = [EMPTY] * ((len(lines) - len(code)) // 2)
    return beside(([*above_words, *lines], width + 1), ([*above_code, *code], len(code[0])))


def _round_title(_: Translator, tournament: Tournament, width: int, height: int, ascii_only: bool) -> list[Line]:
    """Draw the round's number, in large letters if there is room."""
    title = _("Round {round}", round=tournament.round)
    large = lettering.draw_large_text((title,), width, height // 4, "accent", ascii_only=ascii_only)
    return large or [text(title, "accent bold").fit(width, "^")]


def _first_on_page(page: int, entrants: int, width: int, rows: int) -> int:
    """Return the index of the first entrant on a page of the standings. After the last page comes the first."""
    columns, rows_in_each = pictures.standings_grid_size(entrants, width, rows)
    on_a_page = columns * rows_in_each
    pages = max(1, math.ceil(entrants / max(1, on_a_page)))
    return page % pages * on_a_page


def _above_and_below_board(
    size: tuple[int, int], _: Translator, tournament: Tournament, ascii_only: bool
) -> tuple[list[Line], list[Line]]:
    """Draw the round's title or the ceremony, which goes above a board, and the scoring, which goes below it."""
    width, height = size
    if tournament.stage is Stage.FINISHED:
        above = [*pictures.ceremony(_, tournament, width, height - _ROWS_UNDER_A_CEREMONY, ascii_only), EMPTY]
    else:
        above = [*_round_title(_, tournament, width, height, ascii_only), EMPTY]
    notes = paragraph(_(words.SCORING), width - 2, "dim")
    if corrections := words.describe_corrections(_, tournament.corrections):
        notes = paragraph(corrections, width - 2, "info")[:_MOST_ROWS_OF_CORRECTIONS] + notes
    below = [EMPTY, *(line.fit(width, "^") for line in notes)]
    return above, below


def count_pages_in_the_draw(size: tuple[int, int], _: Translator, tournament: Tournament, ascii_only: bool) -> int:
    """Return how many pages `tournament_board` needs for the round's draw."""
    width, height = size
    above, below = _above_and_below_board(size, _, tournament, ascii_only)
    return pictures.count_pages_of_tables(tournament, width - 2, height - len(above) - len(below))


def tournament_board(
    size: tuple[int, int], _: Translator, tournament: Tournament, shows_the_draw: bool, page: int, ascii_only: bool
) -> list[Line]:
    """Draw the round's title or the ceremony, and under it a page of the draw or of the standings."""
    width, height = size
    inner_width = width - 2
    above, below = _above_and_below_board(size, _, tournament, ascii_only)
    rows = height - len(above) - len(below)
    if shows_the_draw:
        body = pictures.draw_round_tables(_, tournament, inner_width, rows, page)
    else:
        first = _first_on_page(page, len(tournament.standings), inner_width, rows)
        body = pictures.standings(_, tournament, inner_width, rows, first)
    lines = [*above, *centred(body, width), *below]
    return [EMPTY] * ((height - len(lines)) // 2) + lines


def latecomers_panel(size: tuple[int, int], _: Translator, link: str, code: tuple[Line, ...]) -> list[Line]:
    """Draw the QR code that enters a running tournament, with its caption, in the middle of a column."""
    width, height = size
    caption = [*paragraph(_("Late? Join for the next round:"), width - 2, "bold"), EMPTY]
    lines = [*caption, *code, EMPTY, *paragraph(link, width - 2, "info")]
    if len(lines) > height:
        lines = [*caption, *code]
    return [EMPTY] * ((height - len(lines)) // 2) + [line.fit(width, "^") for line in lines]
