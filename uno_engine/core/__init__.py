"""The rules engine itself. It is private to the package: programs import from `uno_engine`.

This file is the core's only door. The rest of the package imports these names and no others, reads
a `Game` freely, and changes one only through its methods and through `perform`.
"""

from uno_engine.core import _game, _rule
from uno_engine.core._building import check_rule as check_rule
from uno_engine.core._building import check_ruleset as check_ruleset
from uno_engine.core._building import make_ruleset as make_ruleset
from uno_engine.core._deck import SINGLE as SINGLE
from uno_engine.core._deck import in_order as in_order
from uno_engine.core._event_log import EventLog as EventLog
from uno_engine.core._flow import check_setup as check_setup
from uno_engine.core._flow import first_deal as first_deal
from uno_engine.core._flow import join_fault as join_fault
from uno_engine.core._flow import keeps_drawing as keeps_drawing
from uno_engine.core._flow import perform as perform
from uno_engine.core._flow import seat_players as seat_players
from uno_engine.core._flow import too_few_cards as too_few_cards
from uno_engine.core._game import NAME_A_COLOR as NAME_A_COLOR
from uno_engine.core._game import NOBODY as NOBODY
from uno_engine.core._game import Game as Game
from uno_engine.core._game import Name as Name
from uno_engine.core._game import Observer as Observer
from uno_engine.core._hooks import Hooks as Hooks
from uno_engine.core._hooks import Watcher as Watcher
from uno_engine.core._hooks import effects_of as effects_of
from uno_engine.core._hooks import hooks_of as hooks_of
from uno_engine.core._hooks import overrides as overrides
from uno_engine.core._invariants import fault_ahead as fault_ahead
from uno_engine.core._invariants import first_fault as first_fault
from uno_engine.core._invariants import seating as seating
from uno_engine.core._moves import action_veto as action_veto
from uno_engine.core._moves import answers as answers
from uno_engine.core._moves import bluffs as bluffs
from uno_engine.core._moves import draw_veto as draw_veto
from uno_engine.core._moves import may_interject as may_interject
from uno_engine.core._moves import moves as moves
from uno_engine.core._moves import offered as offered
from uno_engine.core._moves import playable as playable
from uno_engine.core._named_cards import read_cards as read_cards
from uno_engine.core._named_cards import side_of as side_of
from uno_engine.core._named_cards import take_out as take_out
from uno_engine.core._rule import HOOKS as HOOKS
from uno_engine.core._rule import Badge as Badge
from uno_engine.core._rule import Label as Label
from uno_engine.core._rule import Option as Option
from uno_engine.core._rule import Rule as Rule
from uno_engine.core._rule import StatefulRule as StatefulRule
from uno_engine.core._rule import Veto as Veto
from uno_engine.core._rule import only_when as only_when
from uno_engine.core._ruleset import Ruleset as Ruleset
from uno_engine.core._ruleset import lines_of as lines_of
from uno_engine.core._ruleset import option_values as option_values
from uno_engine.core._ruleset import prose as prose
from uno_engine.core._ruleset import with_parts as with_parts
from uno_engine.core._ruleset import wording_of as wording_of
from uno_engine.core._setup import Setup as Setup
from uno_engine.core._snapshot import Progress as Progress
from uno_engine.core._snapshot import Snapshot as Snapshot
from uno_engine.core._snapshot import restore as restore
from uno_engine.core._snapshot import snapshot as snapshot
from uno_engine.core._standings import standings as standings
from uno_engine.core._table import Table as Table

# These two import `Rule`, and its hooks name them: `typing.get_type_hints` looks for them there.
vars(_rule).update(Table=Table, Ruleset=Ruleset)

IS_COMPILED = not _game.__file__.endswith(".py")
