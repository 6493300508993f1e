from typing import assert_never, assert_type

import uno_engine as uno
from uno_engine.bots import Bot, HeuristicBot, RandomBot


class Count(uno.StatefulRule[int]):
    public = True

    def on_play(self, table: uno.Table, play: uno.Play) -> None:
        table.remember(self, (table.recall(self) or 0) + 1)


def prompt(view: uno.View) -> str:
    match view.phase:
        case uno.Phase.TURN | uno.Phase.DRAWN:
            return f"{view.current_player.title()} to play on {view.top.label}"
        case uno.Phase.PENALTY:
            return f"Draw {view.pending_draw}"
        case uno.Phase.CHOOSE:
            return view.question.prompt if view.question else ""
        case uno.Phase.ROUND_OVER | uno.Phase.GAME_OVER:
            return ", ".join(view.winners)
        case _:
            assert_never(view.phase)


rules = uno.build_rules("party", Count(), target_score=50, cards={"wild": {"count": 8}})
bots: dict[str, Bot] = {"ann": RandomBot(1), "bob": HeuristicBot(2)}
state = uno.new_game(list(bots), rules=rules, seed=3)
log: list[str] = []
while not state.is_over:
    seen = uno.view(state, state.current_player)
    log.append(prompt(seen))
    action = bots[state.current_player].choose(seen)
    match action:
        case uno.Play(player, card, color) if card.is_wild:
            log.append(f"{player} names {color}")
        case uno.Catch(player, target):
            log.append(player + target)
    state, events = uno.step(state, action)
    for event in uno.visible_events(events, "ann"):
        match event:
            case uno.CardsMoved(count=count, cards=cards):
                log.append(f"{count + 0} {[card.name for card in cards or ()]}")
            case uno.TurnStarted(player):
                log.append(player.upper())

assert_type(state.memory(Count), int | None)
assert_type(uno.from_json(uno.to_json(state), uno.State, custom=[Count]), uno.State)
assert_type(uno.Play("ann", "wild", "red", uno=True).card, uno.Card)
assert_type(uno.legal_actions(state, None), tuple[uno.Action, ...])
assert all(uno.build_rules(preset).cards for preset in uno.PRESETS)
assert state.scores[state.winners[0]] >= 50
