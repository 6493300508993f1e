import uno_engine as uno

state = uno.new_game(["ann", "bob"])
uno.build_rules("partie")  # wrong
uno.build_rules(stackng="same")  # wrong
uno.build_rules(stacking="sme")  # wrong
uno.build_rules(jump_in="yes")  # wrong
uno.apply(state, "draw")  # wrong
uno.view(state).draw_pile.count(state.top)  # wrong
uno.no_such_name()  # wrong
state.scores["ann"] = 1  # wrong


class Cheat(uno.Rule):
    def on_play(self, table: uno.Table, play: uno.Play) -> None:
        table.turn = play.player  # wrong
        table.hands.clear()  # wrong
