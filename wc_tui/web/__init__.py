"""The app in a browser: the page's files, and the code on the host that talks to the page."""
