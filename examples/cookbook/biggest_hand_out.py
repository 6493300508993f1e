"""A rule that acts between rounds."""

from attrs import frozen

from uno_engine import Rule, Table


@frozen
class BiggestHandOut(Rule):
    """After each won round, the loser with the most cards is out of the game, as are any tied."""

    def on_round_end(self, table: Table) -> None:
        if not table.round_winners:
            return
        losers = [player for player in table.contenders if player not in table.round_winners]
        most = max(map(table.hand_size, losers), default=0)
        # Those put out by the mercy rule hold nothing now, but they held the most.
        fallen = [player for player in losers if player in table.fallen]
        for player in fallen or [player for player in losers if table.hand_size(player) == most]:
            table.eliminate(player)
