"""The command line and the app. Nothing in this package is public."""
