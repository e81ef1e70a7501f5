"""The parts of screens: Line API widgets on the drawing code, and Textual's own widgets as the game uses them."""
