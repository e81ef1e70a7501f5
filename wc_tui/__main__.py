"""The entry point for `python -m wc_tui`."""

from wc_tui.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
