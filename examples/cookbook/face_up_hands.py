"""A change to views."""

from attrs import frozen

from uno_engine import Rule, Table


@frozen
class FaceUpHands(Rule):
    """Every hand lies face up, for all to see."""

    def shows_hand(self, table: Table, owner: str, viewer: str | None) -> bool:
        return True
