"""How much quicker a solo game goes than one among friends. The host's pauses and the app's animations both use it."""

SOLO_TURN_SCALE = 0.33
"""The share of its usual time that a bet, a roll or a move takes. Three bots then play in about two seconds."""
SOLO_HIGHLIGHT_SCALE = 0.5
"""The same for a deal, the pace chip and a horse's coming home, which have words to read."""
