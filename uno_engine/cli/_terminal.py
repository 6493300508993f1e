"""The commands for playing and watching: `play`, `demo`, `replay` and `rules`."""

from __future__ import annotations

import shlex
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

import uno_engine as uno
from uno_engine import Record, State
from uno_engine.cli import _drawing as drawing
from uno_engine.cli._arguments import RuleClasses, Variant, read_variant, rule_classes
from uno_engine.cli._console import complain, console, say
from uno_engine.cli._game_files import SaveFile, open_game
from uno_engine.cli._game_loop import GameLoop, Quit
from uno_engine.cli._lineup import Level, bot_players, display_names, line_up, people_in
from uno_engine.cli._screen import Screen


def _seconds(value: float) -> float:
    if not 0 <= value <= 60:  # a range on the option would let `nan` through
        raise typer.BadParameter("use 0 to 60 seconds.")
    return value


Seed = Annotated[int | None, typer.Option(min=0, help="Fix the shuffles and the bots' choices.")]
Save = Annotated[Path | None, typer.Option(metavar="FILE", help="Where to save the game.")]
Pause = Annotated[
    float,
    typer.Option(callback=_seconds, help="Seconds between moves, if the output is a terminal."),
]
_LEVELS = "The bots play at random (easy), by rules of thumb (medium) or by search (hard)."


def play(
    variant: Variant = "",
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A person's name. Repeat it to share the screen."),
    ] = None,
    bots: Annotated[
        int | None,
        typer.Option(min=0, max=1000, help="How many bots: 3 for one person, else none."),
    ] = None,
    level: Annotated[Level | None, typer.Option(help=_LEVELS, show_default="medium")] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on from a record or a JSON state.")
    ] = None,
    save: Save = None,
    seed: Seed = None,
    pause: Pause = 0.6,
    rule: RuleClasses = None,
) -> None:
    """Play against bots, or with friends at one keyboard."""
    events: Sequence[uno.Event] = ()
    if resume is None:
        people = player or ["Player"]
        number = bots if bots is not None else 3 if len(people) == 1 else 0
        players = [*people, *bot_players(number, level or Level.MEDIUM, people)]
        chosen = read_variant(variant or "classic", rule)
        state, events = uno.start_game(players, rules=chosen, seed=seed)
        record = Record(state)
    elif variant or bots is not None or seed is not None:
        raise uno.UnoError("A saved game has its own rules, bots and seed: leave those out.")
    else:
        record = open_game(resume, rule_classes(rule))
        people = player or list(people_in(record.state))
        if record.stopped:
            complain(f"{record.stopped} The game goes on from the move before.")
    lineup = line_up(record.state, people, level)
    file = SaveFile(record, save, resume)
    screen = Screen(record.state.rules, lineup.names, lineup.people, pause)

    rule_flags = [word for reference in rule or () for word in ("--rule", reference)]
    flags = ["--level", level.value] if resume and level else []
    if set(people) != set(people_in(record.state)):
        flags += [word for person in people for word in ("--player", person)]
    try:
        with _on_stop(signal.default_int_handler), suppress(Quit, EOFError, KeyboardInterrupt):
            screen.say("Type help for what you can type, or quit to save and stop.", "dim")
            screen.tell(events)
            GameLoop(record, lineup, screen, file).run()
    finally:  # a fault in a user's rule must not cost the game either
        with _on_stop(lambda *_: None):  # nor must a second Ctrl-C
            if not record.state.is_over:
                path = str(file.save_somewhere())
                _suggest("To go on", "play", "--resume", path, *flags, *rule_flags)
            elif file.path:
                _suggest("To watch it", "replay", str(file.save_somewhere()), *rule_flags)


def demo(
    variant: Variant = "classic",
    bots: Annotated[int, typer.Option(min=2, max=1000, help="How many bots play.")] = 4,
    level: Annotated[Level, typer.Option(help=_LEVELS)] = Level.MEDIUM,
    save: Save = None,
    seed: Seed = None,
    pause: Pause = 0.1,
    rule: RuleClasses = None,
) -> None:
    """Watch bots play a whole game."""
    chosen = read_variant(variant, rule)
    state, events = uno.start_game(bot_players(bots, level), rules=chosen, seed=seed)
    record, lineup = Record(state), line_up(state, people=())
    file = SaveFile(record, save)
    screen = Screen(chosen, lineup.names, pause=pause)
    try:
        screen.tell(events)
        GameLoop(record, lineup, screen, file).run()
    finally:
        if save:
            say(f"Saved to {file.save_somewhere()}.")


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as play and demo save.")],
    step: Annotated[
        bool, typer.Option("--step", help="Draw the table and wait for Enter before each move.")
    ] = False,
    pause: Pause = 0.1,
    rule: RuleClasses = None,
) -> None:
    """Show a recorded game move by move, with the hands face up."""
    record = open_game(file, rule_classes(rule))
    names = display_names(record.state)
    screen = Screen(record.state.rules, names, pause=pause)

    def draw(state: State) -> None:
        view = uno.view(state)
        screen.draw(drawing.table(view, names, {}))
        for player in state.players:
            if player not in view.known_hands:
                cards = drawing.card_list(state.hand(player))
                screen.draw(drawing.plain(f"{names[player]} holds: ") + cards)

    draw(record.states[0])
    with suppress(EOFError):
        for number, (action, state, events) in enumerate(record.replay(), 1):
            if not step:
                screen.wait()
            elif screen.ask("Press Enter for the next move, or q to stop. ").lower() == "q":
                return
            screen.say(f"{number}. {names[action.player]}: {uno.format_action(action)}", "dim")
            screen.tell(events)
            if step or state.phase is uno.Phase.ROUND_OVER:
                draw(state)
        if not step and record.actions and record.state.phase is not uno.Phase.ROUND_OVER:
            draw(record.state)


def rules(variant: Variant = "", rule: RuleClasses = None) -> None:
    """List the presets and options, or put one variant into words."""
    if variant or rule:
        say(read_variant(variant or "classic", rule).describe())
        return
    presets = _listing()
    for preset, summary in uno.PRESETS.items():
        presets.add_row(preset, summary)
    options = _listing()
    for name, option in uno.CLASSIC.options.items():
        lines = [option.meaning, *(f"{word}: {text}" for word, text in option.choices.items())]
        if option.limits:
            lines.append(f"From {option.limits[0]:,} to {option.limits[-1]:,}.")
        options.add_row(f"{name} = {str(option.value).lower()}", "\n".join(lines))
    for heading, listing in ("Presets", presets), ("\nOptions, as classic sets them", options):
        console().print(Text(heading, "bold underline"), listing)


def _listing() -> Table:
    listing = Table.grid(padding=(0, 2))
    listing.add_column(style="bold", no_wrap=True)
    listing.add_column(overflow="fold")
    return listing


def _suggest(purpose: str, *words: str) -> None:
    with suppress(OSError):  # the terminal may have been closed
        say(f"\nThe game is saved. {purpose}: uno-engine {shlex.join(words)}")


@contextmanager
def _on_stop(handler: Callable[..., object]) -> Iterator[None]:
    """Handle Ctrl-C, a closed terminal and a request to end alike."""
    numbers = [each for each in signal.Signals if each.name in ("SIGINT", "SIGHUP", "SIGTERM")]
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)


COMMANDS: list[Callable[..., None]] = [play, demo, replay, rules]
