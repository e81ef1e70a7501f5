"""Reading a deck of horses from a CSV file or a workbook. `files.read_deck` is the way in."""
