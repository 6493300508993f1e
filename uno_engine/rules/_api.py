"""All that a built-in rule may import.

Each is a public name of `uno_engine`, except for three that give a rule no more power and only
save it a few lines: `PRINTED_COLORS`, `joined` and `to_card`.
"""

from uno_engine.core import (
    Badge,
    Label,
    Option,
    Rule,
    Ruleset,
    Setup,
    StatefulRule,
    Table,
    Veto,
    only_when,
)
from uno_engine.model._actions import (
    Action,
    CallUno,
    Catch,
    Challenge,
    ChooseColor,
    Draw,
    Pass,
    Play,
    PlayLike,
    to_card,
)
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import RulesError
from uno_engine.model._events import (
    CatchMade,
    ChallengeMade,
    DealerCardShown,
    Event,
    HandShown,
    UnoCalled,
)
from uno_engine.model._message import Message, joined
from uno_engine.model._pending import Phase
from uno_engine.model._titles import PRINTED_COLORS

__all__ = [
    "PRINTED_COLORS",
    "Action",
    "Badge",
    "CallUno",
    "Card",
    "Catch",
    "CatchMade",
    "Challenge",
    "ChallengeMade",
    "ChooseColor",
    "Color",
    "DealerCardShown",
    "Draw",
    "Event",
    "HandShown",
    "Label",
    "Message",
    "Option",
    "Pass",
    "Phase",
    "Play",
    "PlayLike",
    "Rule",
    "RulesError",
    "Ruleset",
    "Setup",
    "StatefulRule",
    "Table",
    "UnoCalled",
    "Veto",
    "joined",
    "only_when",
    "to_card",
]
