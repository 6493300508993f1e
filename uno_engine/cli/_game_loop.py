"""Whose move is taken next, and what people can type."""

from __future__ import annotations

import os
from pathlib import Path

import uno_engine as uno
from uno_engine import Action, CallUno, Catch, Phase, Record
from uno_engine.bots import next_action
from uno_engine.cli import _drawing as drawing
from uno_engine.cli._game_files import SaveFile
from uno_engine.cli._lineup import Lineup
from uno_engine.cli._screen import Screen

HELP = """\
r5, red 5, blue skip, g+2   play a card
wild blue, w+4 red          play a wild and name a colour
r7 swap NAME                play a card that names a player
r5 uno                      call UNO as you play down to one card
draw, pass, challenge       draw or take a penalty, decline, or challenge a wild
uno, catch NAME             call late, or catch someone who has not called
table, rules                show the table again, or this game's rules
undo                        go back to before the last move that a person made
save, save FILE             save and play on
quit                        save and stop, as Ctrl-C does"""

SHARED_HELP = """\
NAME: MOVE                  move out of turn while the hands are hidden
NAME:                       look at your hand first"""


class Quit(Exception):
    """A person has asked to stop."""


class GameLoop:
    """Plays a record on to the end of its game. People get their chances before bots move."""

    def __init__(self, record: Record, lineup: Lineup, screen: Screen, file: SaveFile) -> None:
        self._record = record
        self._lineup = lineup
        self._screen = screen
        self._file = file
        self._last = record.actions[-1].player if record.actions else None

    def run(self) -> None:
        try:
            while not self._record.state.is_over:
                self._advance()
        finally:
            self._screen.take_back(at_once=True)
        self._draw(None)

    def _advance(self) -> None:
        state, screen = self._record.state, self._screen
        if state.phase is Phase.ROUND_OVER:
            screen.take_back()
            self._draw(None)
            if not (self._lineup.people and self._ask(None, "Press Enter for the next round. ")):
                self._play(uno.default_action(state))
            return
        planned = next_action(state, self._lineup.bots, self._last)
        if self._ask_everyone(planned) if screen.shared else self._ask_out_of_turn(planned):
            return
        if planned is None:
            self._take_turn(state.current_player)
        else:
            screen.take_back()
            screen.wait()
            self._play(planned)

    def _take_turn(self, person: str) -> None:
        self._show(person)
        while not self._ask(person, f"{self._lineup.names[person]}> "):
            self._list_moves(person)

    def _ask_out_of_turn(self, planned: Action | None) -> bool:
        person = self._screen.reader
        if planned is None or person is None or not self._chances(person):
            return False
        return self._offer(person)

    def _offer(self, person: str) -> bool:
        self._show(person)
        return self._ask(person, "Move now, or press Enter to let it go> ")

    def _ask_everyone(self, planned: Action | None) -> bool:
        """Hand the screen on. This pause is also everyone's chance to move out of turn."""
        state, screen = self._record.state, self._screen
        # Under jump-in there is always a pause, or having one would tell who holds the twin.
        jumping = state.rules.options["jump_in"].value and state.phase in (
            Phase.TURN,
            Phase.PENALTY,
        )
        chance = jumping or any(map(self._chances, self._lineup.people))
        if not chance and (planned is not None or screen.reader == state.current_player):
            return False
        screen.take_back()
        if chance:
            screen.say("Anyone may move out of turn: type NAME: MOVE, or NAME: to look.", "dim")
        if planned is not None:
            return self._ask(None, "Press Enter to go on. ")
        name = self._lineup.names[state.current_player]
        return self._ask(None, f"Pass the screen to {name}, and press Enter. ")

    def _chances(self, person: str) -> list[Action]:
        """The moves that are worth stopping the game for, which a false catch is not."""
        state = self._record.state
        return [
            action
            for action in uno.legal_actions(state, person)
            if (
                action.target == state.exposed
                if isinstance(action, Catch)
                else isinstance(action, CallUno) or person != state.current_player
            )
        ]

    def _ask(self, person: str | None, prompt: str) -> bool:
        """Take lines until one changes the game, or give false for an empty one."""
        while line := self._screen.ask(prompt):
            try:
                if self._obey(person, line):
                    return True
            except uno.IllegalActionError as error:
                self._screen.say(error.describe(self._lineup.names), "red")
            except uno.NotationError as error:
                chatter = error.code == "not_a_move"
                self._screen.say("That is not a move: try help." if chatter else str(error), "red")
        return False

    def _obey(self, person: str | None, line: str) -> bool:
        screen = self._screen
        match line.lower().split():
            case ["help" | "?"]:
                screen.say(f"{HELP}\n{SHARED_HELP}" if screen.shared else HELP)
            case ["rules"]:
                screen.say(self._record.state.rules.describe())
            case ["table" | "hand"]:
                self._draw(screen.reader)
            case ["quit" | "exit" | "q"]:
                raise Quit
            case ["save", *_]:
                self._save(line[len("save") :].strip())
            case ["undo"]:
                return self._undo()
            case _:
                return self._move(person, line)
        return False

    def _move(self, person: str | None, line: str) -> bool:
        state, names = self._record.state, self._lineup.names
        person = person or self._screen.reader
        if state.phase is Phase.ROUND_OVER:
            person = state.current_player
        elif person is None:
            person, line = self._speaker(line)
            if not line:
                moved = self._offer(person)
                self._screen.take_back()
                return moved
        self._play(uno.parse_action(state, person, line, names=names))
        return True

    def _speaker(self, line: str) -> tuple[str, str]:
        for person in sorted(self._lineup.people, key=len, reverse=True):
            start = f"{self._lineup.names[person]}:"
            if line[: len(start)].casefold() == start.casefold():
                return person, line[len(start) :].strip()
        example = self._lineup.names[self._lineup.people[0]]
        raise uno.NotationError(f"Say who you are first, as in {example}: uno")

    def _play(self, action: Action) -> None:
        self._screen.tell(self._record.play(action))
        self._last = action.player

    def _undo(self) -> bool:
        record, people = self._record, self._lineup.people

        def chosen(action: Action) -> bool:
            return action.player in people and not isinstance(action, uno.Deal)

        if not any(map(chosen, record.actions)):
            self._screen.say("There is no move to take back.", "red")
            return False
        while not chosen(undone := record.undo()):
            pass
        self._last = record.actions[-1].player if record.actions else None
        self._screen.take_back()
        self._screen.forget()
        self._screen.say(f"Back to before {self._lineup.names[undone.player]}'s last move.")
        return True

    def _save(self, name: str) -> None:
        try:
            path = self._file.save(Path(os.path.expanduser(name)) if name else None)
        except ValueError as error:  # a refusal, or a name that no file can have
            self._screen.say(str(error), "red")
        else:
            self._screen.say(f"Saved to {path}.")

    def _show(self, person: str) -> None:
        self._screen.give_to(person)
        self._draw(person)
        self._list_moves(person)

    def _draw(self, person: str | None) -> None:
        view = uno.view(self._record.state, person)
        notes = {bot: f"{level} bot" for bot, level in self._lineup.levels.items()}
        self._screen.draw(drawing.table(view, self._lineup.names, notes))
        if view.hand:
            self._screen.draw(drawing.hand(view, self._screen.width))

    def _list_moves(self, person: str) -> None:
        view = uno.view(self._record.state, person)
        if person == view.current_player and (situation := drawing.situation(view)):
            self._screen.say(situation, "bold")
        listed = drawing.moves(view.legal_actions, self._lineup.names)
        self._screen.say(f"Moves: {listed or 'none'}")
