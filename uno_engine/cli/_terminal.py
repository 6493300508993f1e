"""The commands for playing and watching: `play`, `demo`, `replay` and `rules`."""

from __future__ import annotations

import re
import shlex
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import dropwhile
from pathlib import Path
from traceback import format_exception_only, walk_tb
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

import uno_engine as uno
from uno_engine import Language, Record, State
from uno_engine.bots import next_action
from uno_engine.cli._arguments import A_BOT, RuleClasses, Variant, read_variant, rule_classes
from uno_engine.cli._console import complain, console, show
from uno_engine.cli._drawing import Drawing
from uno_engine.cli._game_files import SaveFile, open_game
from uno_engine.cli._game_loop import GameLoop, Quit
from uno_engine.cli._lineup import (
    Level,
    Levels,
    Names,
    bot_names,
    choose_levels,
    open_room,
    players_called,
)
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
BotLevel = Annotated[
    Level | None,
    typer.Option(
        help="The bots play at random (easy), by rules of thumb (medium) or by search (hard).",
        show_default="medium",
    ),
]
BotKinds = Annotated[
    list[str] | None,
    typer.Option("--bot", metavar="BOT", help=f"Once for all the bots, or once for each: {A_BOT}"),
]
LanguageCode = Annotated[
    str,
    typer.Option(
        "--language",
        metavar="CODE",
        help="The game's words: en, es, de or pt-BR. Add your own files as in fr,fr.po.",
    ),
]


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
    level: BotLevel = None,
    bot: BotKinds = None,
    score: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N", help="A handicap: the points that a player starts with."),
    ] = None,
    hand_size: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N", help="A handicap: the cards that a player is dealt."),
    ] = None,
    code: LanguageCode = "en",
    hints: Annotated[bool, typer.Option(help="Whether people may ask for hints.")] = True,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on from a record or a JSON state.")
    ] = None,
    save: Save = None,
    seed: Seed = None,
    pause: Pause = 0.6,
    rule: RuleClasses = None,
) -> None:
    """Play against bots, or with friends at one keyboard."""
    kinds = bot or []
    events: Sequence[uno.Event] = ()
    saved: Levels = {}
    names: Names = {}
    with _speaking(code) as language:
        if resume is None:
            people = player or [language.say("Player")]
            if bots is None:
                bots = 3 if len(people) == 1 and len(kinds) < 2 else len(kinds)
            chosen = read_variant(variant or "classic", rule)
            state, events = uno.start_game(
                [*people, *bot_names(bots, people)],
                rules=chosen,
                seed=seed,
                scores=_handicaps("--score", score),
                hand_sizes=_handicaps("--hand-size", hand_size),
            )
            record = Record(state)
        elif score or hand_size:
            raise uno.UnoError("A saved game has its own handicaps: leave those out.")
        elif variant or bots is not None or seed is not None:
            raise uno.UnoError("A saved game has its own rules, bots and seed: leave those out.")
        else:
            record, saved, names = open_game(resume, rule_classes(rule))
            people = players_called(player, names) or [
                p for p in record.state.players if p not in saved
            ]
            if record.stopped:
                complain(f"{record.stopped} The game goes on from the move before.")
        levels = choose_levels(record.state, people, saved, level, kinds)
        room = open_room(record, levels, names, language, hints)
        file = SaveFile(record, levels, names, save, resume)
    screen = Screen(Drawing(room), list(dict.fromkeys(people)), pause)

    flags = _repeated("--rule", rule or ()) + _repeated("--language", {code} - {"en"})
    play_flags = [*flags, *_repeated("--bot", kinds), *["--no-hints"] * (not hints)]
    try:
        with _on_stop(signal.default_int_handler), suppress(Quit, EOFError, KeyboardInterrupt):
            screen.show(language.say("Type a move or its number, or help, or quit."), "dim")
            screen.tell(partial(uno.visible_events, events))
            with _naming_failed_bots(levels):
                GameLoop(room, record, screen, file).run()
    finally:  # a fault in a user's rule or bot must not cost the game either
        with _on_stop(lambda *_: None):  # nor must a second Ctrl-C
            path = str(file.save_somewhere(language))
            if record.state.is_over:
                _suggest(language.say("The game is saved. To review it:"), ["review", path, *flags])
            else:
                words = ["play", "--resume", path, *play_flags]
                _suggest(language.say("The game is saved. To go on:"), words)


def demo(
    variant: Variant = "classic",
    bots: Annotated[
        int | None, typer.Option(min=2, max=1000, help="How many bots play.", show_default="4")
    ] = None,
    level: BotLevel = None,
    bot: BotKinds = None,
    code: LanguageCode = "en",
    save: Save = None,
    seed: Seed = None,
    pause: Pause = 0.1,
    rule: RuleClasses = None,
) -> None:
    """Watch bots play a whole game."""
    kinds = bot or []
    with _speaking(code) as language:
        players = bot_names(bots or (len(kinds) if len(kinds) > 1 else 4))
        state, events = uno.start_game(players, rules=read_variant(variant, rule), seed=seed)
        record, levels = Record(state), choose_levels(state, (), {}, level, kinds)
        room = open_room(record, levels, {}, language)
        file = SaveFile(record, levels, {}, save)
    screen = Screen(Drawing(room), pause=pause)
    try:
        screen.tell(partial(uno.visible_events, events))
        with _naming_failed_bots(levels):
            GameLoop(room, record, screen, file).run()
    finally:
        if save:
            show(language.say("Saved to {path}.", path=file.save_somewhere(language)))


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as play and demo save.")],
    step: Annotated[
        bool, typer.Option("--step", help="Draw the table and wait for Enter before each move.")
    ] = False,
    code: LanguageCode = "en",
    pause: Pause = 0.1,
    rule: RuleClasses = None,
) -> None:
    """Show a recorded game move by move, with the hands face up."""
    with _speaking(code) as language:
        record, _, names = open_game(file, rule_classes(rule))
    room = open_room(record, {}, names, language)
    drawing = Drawing(room)
    screen = Screen(drawing, pause=pause)
    results = {result.round: result for result in room.history.rounds}

    def draw(state: State) -> None:
        if state.phase in (uno.Phase.ROUND_OVER, uno.Phase.GAME_OVER) and state.round in results:
            screen.draw(drawing.result(results[state.round]))
            return
        view = uno.view(state)
        screen.draw(drawing.table(view))
        for player in state.players:
            if player not in view.known_hands:
                screen.draw(drawing.holding(player, state.hand(player)))

    draw(record.states[0])
    with suppress(EOFError):
        for number, (action, state, events) in enumerate(record.replay(), 1):
            if not step:
                screen.wait()
            elif (
                screen.ask(language.say("Press Enter for the next move, or q to stop.")).lower()
                == "q"
            ):
                return
            move = uno.format_action(action, names=names, rules=state.rules)
            screen.show(f"{number}. {names[action.player]}: {move}", "dim")
            screen.tell(partial(uno.visible_events, events))
            if step or state.phase is uno.Phase.ROUND_OVER:
                draw(state)
        if not step and record.actions and record.state.phase is not uno.Phase.ROUND_OVER:
            draw(record.state)


def rules(variant: Variant = "", code: LanguageCode = "en", rule: RuleClasses = None) -> None:
    """List the presets and options, or put one variant into words."""
    with _speaking(code) as language:
        if variant or rule:
            show(language.rules(read_variant(variant or "classic", rule)))
            return
    presets = _listing()
    for preset, summary in uno.PRESETS.items():
        presets.add_row(preset, language.say(summary))
    options = _listing()
    for name, option in uno.CLASSIC.options.items():
        lines = [language.say(option.meaning)]
        lines += [f"{word}: {language.say(text)}" for word, text in option.choices.items()]
        if option.limits:
            least, most = option.limits[0], option.limits[-1]
            lines.append(language.say("From {least} to {most}", least=least, most=most) + ".")
        options.add_row(
            f"{name} = {str(option.value).lower().replace('()', '[]')}", "\n".join(lines)
        )
    console().print(Text(language.say("Presets"), "bold underline"), presets, "")
    console().print(Text(language.say("Options, as classic sets them"), "bold underline"), options)


def _handicaps(flag: str, texts: Sequence[str] | None) -> dict[str, int]:
    found = {}
    for text in texts or ():
        if not (parts := re.fullmatch(r"\s*(.+?)\s*=\s*([-+]?[0-9]{1,18})\s*", text)):
            raise uno.UnoError(f"Write {flag} with a name and a number, as in Ann=5, not {text}.")
        found[parts[1]] = int(parts[2])
    return found


def _listing() -> Table:
    listing = Table.grid(padding=(0, 2))
    listing.add_column(style="bold", no_wrap=True)
    listing.add_column(overflow="fold")
    return listing


def _repeated(flag: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]


def _suggest(purpose: str, words: Sequence[str]) -> None:
    quote = _quoted_for_cmd if sys.platform == "win32" else shlex.quote
    with suppress(OSError):  # the terminal may have been closed
        show(f"\n{purpose} uno-engine {' '.join(map(quote, words))}")


def _quoted_for_cmd(word: str) -> str:
    """cmd.exe knows only double quotes, and reads `%NAME%` even inside them."""
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    doubled = re.sub(r'(\\+)(?=["%]|\Z)', r"\1\1", word)  # or they would escape the next quote
    return '"' + doubled.replace('"', '""').replace("%", '"^%"') + '"'


@contextmanager
def _speaking(code: str) -> Iterator[Language]:
    """Give the language, and put any refusal into it."""
    if code.endswith(".po") and "," not in code:
        raise uno.UnoError(f"Give the language's code before its file, as in --language fr,{code}.")
    language = Language.load(*code.split(","))
    try:
        yield language
    except uno.UnoError as error:
        raise uno.UnoError(language.error(error)) from error


@contextmanager
def _naming_failed_bots(levels: Levels) -> Iterator[None]:
    """Put what a `--bot` raises into one line: whose bot it is, what it raised, and where."""
    try:
        yield
    except Exception as error:
        stack = [*walk_tb(error.__traceback__)]
        inside = [*dropwhile(lambda call: call[0].f_code is not next_action.__code__, stack)]
        values = (value for frame, _ in inside for value in frame.f_locals.values())
        player = next((value.player for value in values if isinstance(value, uno.View)), None)
        # With no view in sight, the call itself failed, as it does if `choose` takes no argument.
        suspects = [levels[player]] if player and player in levels else levels.values()
        own = [kind for kind in dict.fromkeys(suspects) if kind not in [*Level]]
        if not inside or not own:
            raise
        places = [
            f" ({Path(frame.f_code.co_filename).name}, line {line})"
            for frame, line in inside
            if not frame.f_globals.get("__name__", "").startswith("uno_engine.")
        ]
        fault = " ".join("".join(format_exception_only(error)).split()) + "".join(places[-1:])
        raise uno.UnoError(f"The bot {' or '.join(own)} failed: {fault}") from error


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
