"""Measures what rules do to the game, and how well bots play it."""
