"""Provide the parts of screens: widgets that show the drawing code's lines, and adaptations of Textual's own."""
