"""The Textual app, and how it runs on a guest's terminal at the far end of an SSH channel."""
