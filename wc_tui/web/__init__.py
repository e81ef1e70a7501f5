"""The app in a browser: the page, and the host's end of it."""
