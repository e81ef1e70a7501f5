"""The child process that reads a workbook from its standard input, and prints its visible sheets as JSON.

Its one argument is a temporary folder, which the parent removes.

It is a process because a small file can describe billions of cells, and the library aborts when memory runs out.
This file is run as a script and imports nothing of the game, so that it starts quickly and small.
"""

import json
import sys
from contextlib import suppress
from datetime import date, time, timedelta
from pathlib import Path

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 256 * 2**20
# The parent stops this process sooner. This limit ends it if the parent has been killed.
MAX_PROCESSOR_SECONDS = 20
MAX_CELLS = 1_000_000
# Cells can share one long text, so the output may be far larger than the workbook.
MAX_OUTPUT = 16 * 2**20
_EXTENSIONS = ("xls", "xlsx", "xlsb", "ods")


def _limit_resources() -> None:
    """Limit this process's memory and processor time, and forbid a core dump, where the system allows it."""
    if sys.platform == "win32":
        return
    import resource

    limits = {resource.RLIMIT_AS: MAX_MEMORY, resource.RLIMIT_CPU: MAX_PROCESSOR_SECONDS, resource.RLIMIT_CORE: 0}
    for kind, limit in limits.items():
        # A lower limit may be in force already, and macOS refuses one on memory.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))


def _cell_text(value: object) -> str:
    """Return a cell's value as a spreadsheet shows it, which is with at most 15 digits."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value)


def _visible_sheets(path: Path) -> list[dict[str, object]]:
    """List the worksheets that are not hidden, each with its name and its rows."""
    workbook = CalamineWorkbook.from_path(path)
    sheets: list[dict[str, object]] = []
    for index, sheet in enumerate(workbook.sheets_metadata):
        if sheet.typ != SheetTypeEnum.WorkSheet or sheet.visible != SheetVisibleEnum.Visible:
            continue
        sheets.append({"name": sheet.name, "rows": _filled_rows(workbook.get_sheet_by_index(index))})
    return sheets


def _filled_rows(sheet: CalamineSheet) -> list[dict[str, object]]:
    """List the rows that are not empty, each with the fields of `rows.Row`."""
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_CELLS:
        raise MemoryError
    rows: list[dict[str, object]] = []
    # Skipping the empty area would change the numbers of rows and columns.
    for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
        if values.count("") < len(values):
            dates = [column for column, value in enumerate(values) if isinstance(value, date | time | timedelta)]
            rows.append({"number": number, "cells": list(map(_cell_text, values)), "dates": dates})
    return rows


def _reply(data: bytes, folder: Path) -> str:
    """Return the JSON to print: a list of sheets, or a string that is a key of `workbook._FAILURE_TEXTS`."""
    # Left to find the format itself, the library does not say why a file failed. It takes a format only from a name.
    for extension in _EXTENSIONS:
        path = folder / f"deck.{extension}"
        try:
            path.write_bytes(data)
        except OSError:
            return json.dumps("no-room")
        try:
            sheets = json.dumps(_visible_sheets(path))
        except PasswordError:
            return json.dumps("password")
        except BaseException as error:
            # On some damaged files the library panics, and what it raises then is not an Exception.
            if isinstance(error, MemoryError) or "limit exceeded" in str(error):
                return json.dumps("too-large")
        else:
            return sheets if len(sheets) <= MAX_OUTPUT else json.dumps("too-large")
    return json.dumps("damaged")


if __name__ == "__main__":
    _limit_resources()
    print(_reply(sys.stdin.buffer.read(), Path(sys.argv[1])))
