"""Reading a deck of horses from a CSV file or a workbook. The entry point is `files.read_deck`."""
