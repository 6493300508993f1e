"""A modifier of every punishment."""

from attrs import frozen

from uno_engine import Rule, Table


@frozen
class DoublePenalties(Rule):
    """Every penalty of a set number of cards is doubled."""

    def adjust_penalty(self, table: Table, count: int) -> int:
        return 2 * count
