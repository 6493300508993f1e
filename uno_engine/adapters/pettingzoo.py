"""UNO as a PettingZoo environment. It needs the `rl` extra."""

from uno_engine import CLASSIC, Ruleset

try:
    from uno_engine.adapters._environment import UnoEnv
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
        raise
    raise ModuleNotFoundError(
        "uno_engine.adapters.pettingzoo needs the rl extra. In the project's folder, run:\n"
        '    python -m pip install ".[rl]"',
        name=error.name,
    ) from None

__all__ = ["UnoEnv", "env"]


def env(
    rules: Ruleset = CLASSIC,
    players: int = 4,
    *,
    max_steps: int | None = 10_000,
    render_mode: str | None = None,
) -> UnoEnv:
    """An AEC environment whose agents, `player_0` and on, sit clockwise.

    Args:
        rules: The rules. For episodes of one round, set `scoring="single_round"`.
        players: How many agents play.
        max_steps: The steps after which an episode is truncated, or `None` for no limit.
        render_mode: `"ansi"` to have `render` give text.

    Raises:
        RulesError: If a rule's actions or memory can't be encoded. The message names the rule.
        SetupError: If the rules don't seat this many, or another argument is wrong.
    """
    return UnoEnv(rules, players, max_steps, render_mode)
