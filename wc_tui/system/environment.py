"""The environment variables that the program reads, and those that it hides from Textual."""

import os

PASSWORD_VARIABLE = "WINNERS_CIRCLE_PASSWORD"


def reset_textual_variables() -> None:
    """Replace the user's `TEXTUAL` variables with the game's own. Call it before Textual is imported.

    The user's would apply to every guest of a host, and one of them logs the keys that are pressed.
    """
    names = [name for name in os.environ if name.startswith("TEXTUAL")]
    for name in names:
        del os.environ[name]
    # The kitty keyboard protocol garbles Chinese input.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
