"""New pickles name no private module, and those of release 1.1.0 still open."""

import inspect
import io
import json
import pickle
import subprocess
import sys
from typing import get_type_hints

import pickled_values
import pytest
from attrs import frozen
from kit import ROOT, wander

import uno_engine as uno
from tools import api
from uno_engine import bots, host, pickles
from uno_engine.adapters import gymnasium, pettingzoo, policy

STORED = ROOT / "tests" / "stored"
LASTING = {*api.MODULES, pickles.__name__}


def names_in(value):
    """Ours that a pickle of the value holds, each with its module."""
    found = set()

    class Reader(pickle.Unpickler):
        def find_class(self, module, name):
            found.add((module, name))
            return super().find_class(module, name)

    Reader(io.BytesIO(pickle.dumps(value))).load()
    return {(module, name) for module, name in found if module.startswith("uno_engine")}


def private_in(value):
    return sorted(pair for pair in names_in(value) if pair[0] not in LASTING)


def run(script, given=b""):
    """In a new process, where nothing has been loaded."""
    done = subprocess.run(
        [sys.executable, "-c", script], input=given, cwd=ROOT, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.fixture(scope="module")
def new():
    return pickled_values.values()


@pytest.fixture(scope="module")
def old():
    return pickle.loads((STORED / "v1.1" / "values.pickle").read_bytes())


def classes_of_the_rules():
    modules = [m for name, m in list(sys.modules.items()) if name.startswith("uno_engine.rules.")]
    found = {value for m in modules for value in vars(m).values() if inspect.isclass(value)}
    # The rules import a few private classes of the core, which are no part of a pickle.
    return [kind for kind in found if not kind.__module__.startswith("uno_engine.core")]


# New pickles.


def test_a_pickle_of_each_kind_names_no_private_module(new):
    assert {kind: private_in(value) for kind, value in new.items()} == {kind: [] for kind in new}


@pytest.mark.parametrize("preset", uno.PRESETS)
def test_nor_does_a_game_under_any_preset(preset):
    record = wander(uno.build_rules(preset), 1, 40)
    views = [uno.view(state, state.current_player) for state in record.states]
    assert private_in([record, list(record.replay()), views, record.state.rules.options]) == []


def test_nor_does_a_room():
    room = pickled_values.room()
    room.move("@ann", "wild", now=1)
    assert private_in(room) == []


def test_nor_does_an_environment():
    learner = gymnasium.env(players=2)
    learner.reset(seed=1)
    assert private_in([learner, pettingzoo.env(players=2), policy.PolicyBot(len)]) == []


def test_nor_does_a_public_name_or_a_class_of_the_rules():
    assert private_in([api.public(module) for module in api.MODULES]) == []
    assert private_in(classes_of_the_rules()) == []


def test_a_lazy_name_is_public_when_only_another_package_has_loaded_it():
    script = "import uno_engine.host as h, pickle, sys\n"
    script += "sys.stdout.buffer.write(pickle.dumps(h.Room().language()))"
    assert b"uno_engine." not in run(script).replace(pickles.__name__.encode(), b"")


def test_a_language_keeps_its_games_titles_and_names():
    rules = uno.rules_from_dict({"rule": [{"title": "Toll", "card": "wild-fee", "count": 1}]})
    spanish = pickle.loads(pickle.dumps(uno.Language.load("es").for_game(rules, {"a": "Ann"})))
    assert spanish.action(uno.Catch("b", "a")) == "Pillar a Ann"
    assert spanish.card("wild-fee") == "Toll"


def test_a_new_process_finds_every_private_name(new):
    names = names_in([new, pickled_values.room(), classes_of_the_rules()])
    private = [name for module, name in names if module == pickles.__name__]
    run(f"from uno_engine.pickles import {', '.join(private)}")


def test_type_hints_resolve_though_their_classes_have_moved():
    @frozen
    class Knock(uno.Action):
        times: int

    modules = [module for module in api.MODULES if "adapters" not in module]
    public = [value for module in modules for value in api.public(module).values()]
    for kind in filter(inspect.isclass, [*public, *classes_of_the_rules()]):
        get_type_hints(kind)
    assert get_type_hints(Knock) == {"player": str, "times": int}
    assert get_type_hints(uno.View)["hand"] == tuple[uno.Card, ...]


# Old pickles.


def test_every_name_that_an_old_pickle_can_hold_is_found():
    """If this fails, add the module that has lost the name to `_old_pickles.py`."""
    script = (
        "import pickle, sys\n"
        "reader = pickle.Unpickler(sys.stdin.buffer)\n"
        "reader.load()\n"  # it takes dotted names once it has met a recent protocol
        "for module, name in map(str.split, open('tests/stored/pickled-names.txt')):\n"
        "    assert callable(reader.find_class(module, name)), name"
    )
    run(script, pickle.dumps(None))


@pytest.mark.parametrize(
    "name",
    ["formats._record\nRecord", "lab._checks._faults\nFinding", "lab._verify\nVerdict"],
)
def test_an_old_name_can_be_the_first_thing_that_a_process_loads(name):
    run("import pickle, sys; pickle.load(sys.stdin.buffer)", f"cuno_engine.{name}\n.".encode())


def test_a_name_that_never_was_is_not_found():
    for name in ("formats._nothing\nRecord", "model._errors\nNothing", "pickles\nNothing"):
        with pytest.raises((ImportError, AttributeError)):
            pickle.loads(f"cuno_engine.{name}\n.".encode())


@pytest.mark.parametrize("kind", ["held cards", "ruleset", "rules", "actions", "functions"])
def test_an_old_value_equals_a_new_one(old, new, kind):
    assert old[kind] == new[kind]


def unworded(values):
    """All that the values hold but for how their questions are put, which a release may change."""
    wording = ("prompt", "message", "asked")

    def without(pairs):
        return {key: value for key, value in pairs if key not in wording}

    return [json.loads(uno.to_json(value), object_pairs_hook=without) for value in values]


@pytest.mark.parametrize("kind", ["states", "views", "events"])
def test_an_old_value_equals_a_new_one_but_for_its_wording(old, new, kind):
    assert unworded(old[kind]) == unworded(new[kind])


def test_an_old_record_language_and_errors(old, new):
    assert unworded(old["record"].states) == unworded(new["record"].states)
    assert old["language"].code == "de"
    assert list(map(type, old["errors"])) == list(map(type, new["errors"]))
    assert (old["errors"][0].code, old["errors"][1].action) == ("no_match", uno.Draw("bob"))
    assert "Anna" in old["errors"][1].describe({"ann": "Anna"})
    assert all(old["language"].error(error) != str(error) for error in old["errors"][:2])


def test_old_bots_play(old):
    seen = uno.view(old["states"][0], old["states"][0].current_player)
    assert all(bot.choose(seen) in seen.legal_actions for bot in old["bots"])
    assert {type(each) for each in old["evaluations"]} == {bots.Evaluation}


def test_old_results_of_the_lab_print(old):
    words = ["Simulation of classic", "jump_in", "good", "no_move", "Variant B", "CaseResult"]
    assert all(word in str(result) for word, result in zip(words, old["results"], strict=True))


def test_old_values_of_a_room(old):
    assert list(map(type, old["asked"])) == [host.Choice, host.Hint, host.RoomError]
    assert old["told"][-1].messages
    assert old["job"]().action == old["plan"].action


def test_an_old_value_is_pickled_again_under_lasting_names(old):
    assert private_in(old) == []
