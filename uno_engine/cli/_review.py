"""The command that finds a player's mistakes: `review`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from uno_engine import bots
from uno_engine.cli._arguments import RuleClasses, rule_classes
from uno_engine.cli._console import complain, show
from uno_engine.cli._game_files import open_game
from uno_engine.cli._lineup import open_room, players_called
from uno_engine.cli._terminal import LanguageCode, _speaking
from uno_engine.cli._workers import progress_shown


def review(
    file: Annotated[Path, typer.Argument(help="A record, as play and demo save.")],
    player: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Whose moves to judge. Repeatable. The default is everyone who is not a bot.",
        ),
    ] = None,
    code: LanguageCode = "en",
    seed: Annotated[int, typer.Option(help="Fixes the deals that are tried.")] = 0,
    rule: RuleClasses = None,
) -> None:
    """Show the chance of winning after each move of a recorded game, and the mistakes."""
    with _speaking(code) as language:
        record, levels, names = open_game(file, rule_classes(rule))
        language = open_room(record, {}, names, language).language()
        everyone = list(record.state.scores)
        people = [name for name in everyone if name not in levels]
        for n, name in enumerate(players_called(player, names) or people or everyone):
            with progress_shown("Moves reviewed:") as progress:
                found = bots.review(record, name, language=language, seed=seed, progress=progress)
            show(f"\n{found}" if n else str(found))
        if record.stopped:
            complain(record.stopped)


COMMANDS: list[Callable[..., None]] = [review]
