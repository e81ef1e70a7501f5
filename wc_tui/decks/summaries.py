"""Telling a spreadsheet's summary rows, such as Average and Total, from horses that have such names."""

from collections.abc import Callable
from statistics import fmean, median, mode

from wc_net import text
from wc_tui.decks.header import Header
from wc_tui.decks.rows import MAX_QUOTED, DeckError, Row, normalise_heading, parse_number, parse_spaces

_Statistic = Callable[[list[float]], float]

_LABELS: dict[_Statistic, str] = {
    fmean: "average averages avg mean 平均 平均值 平均数 平均數 mittelwert durchschnitt moyenne promedio "
    "media среднее 평균",
    sum: "total totals grandtotal subtotal sum 合计 合計 总计 總計 总和 總和 求和 加總 汇总 summe gesamt somme suma "
    "totale итого сумма 합계",
    median: "median 中位数 中位數",
    mode: "mode 众数 眾數",
    min: "min minimum lowest 最小 最小值",
    max: "max maximum highest 最大 最大值",
    len: "count 计数 計數",
}
_STATISTICS = {word: statistic for statistic, words in _LABELS.items() for word in words.split()}


def without_summaries(header: Header, rows: list[Row]) -> list[Row]:
    """Return the rows that are horses. Refuses a row that could as well be a summary as a horse."""
    name_column = header.columns[0]
    certain_horses = [row for row in rows if _named_statistic(row.cell(name_column)) is None]
    if not certain_horses:
        return rows
    # A summary is likelier above or below the horses than among them, so the two cases are judged apart.
    first = certain_horses[0].number
    last = certain_horses[-1].number
    inner_rows = [row for row in rows if first <= row.number <= last]
    horses = [row for row in inner_rows if not _is_summary(header, row, inner_rows, is_among_horses=True)]
    has_summary_below = False
    for row in rows:
        if first <= row.number <= last:
            continue
        if _is_summary(header, row, horses, is_among_horses=False):
            has_summary_below = row.number > last
        elif has_summary_below and normalise_heading(row.cell(name_column)) in _STATISTICS:
            # A "Max" under an "Average" may have been typed in before the horses last changed.
            raise _ambiguity_error(row, row.cell(name_column))
        else:
            horses.append(row)
    return sorted(horses, key=lambda row: row.number)


def _named_statistic(name: str) -> _Statistic | None:
    """Return the statistic in a label such as "Average", "Grand total" or "Average speed"."""
    for word in (name, *name.split()):
        if statistic := _STATISTICS.get(normalise_heading(word)):
            return statistic
    return None


def _is_summary(header: Header, row: Row, horses: list[Row], *, is_among_horses: bool) -> bool:
    """Return whether a row is a summary of these horses. Raises DeckError if it could as well be a horse."""
    name_column, *value_columns = header.columns
    name = row.cell(name_column)
    statistic = _named_statistic(name)
    if statistic is None:
        return False
    is_only_a_label = text.folded(name).strip(" :").replace(" ", "") in _STATISTICS
    could_be_a_card = all(parse_spaces(row.cell(column)) for column in value_columns)
    others = [other for other in horses if other is not row]
    if _has_statistic(row, statistic, others, value_columns):
        if could_be_a_card and (is_among_horses or not is_only_a_label):
            raise _ambiguity_error(row, name)
        return True
    # Its numbers are not that statistic. So it is a horse, or a summary from before the horses last changed.
    # "Max", "Count", "Sum 41" and "Mean Machine" are likely names.
    if not is_only_a_label or statistic in (min, max, len):
        return False
    if not could_be_a_card:
        return True
    if is_among_horses:
        return False
    # An average always looks like a card, and is the summary that people add most.
    if statistic is fmean:
        return True
    raise _ambiguity_error(row, name)


def _has_statistic(row: Row, statistic: _Statistic, others: list[Row], columns: list[int]) -> bool:
    """Return whether each value in a row is that statistic of its column, perhaps rounded either way."""
    filled = [column for column in columns if row.cell(column)]
    for column in filled:
        shown = parse_number(row.cell(column))
        numbers = [parse_number(other.cell(column)) for other in others]
        values = [number for number in numbers if number is not None]
        if shown is None or not values or abs(shown - statistic(values)) >= 1:
            return False
    return bool(filled)


def _ambiguity_error(row: Row, name: str) -> DeckError:
    """Return the error for a row that could be either a horse or a summary."""
    return DeckError(
        f"row {row.number}: {name[:MAX_QUOTED]!r} could be a horse, or a summary of the other rows. "
        "Delete the row, or give the horse another name"
    )
