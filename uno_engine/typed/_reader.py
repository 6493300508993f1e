"""From typed text to a move. Each line narrows the legal actions, until one is left."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from attrs import evolve

from uno_engine.engine._state import State, not_a_state
from uno_engine.engine._view import View, view
from uno_engine.model._actions import BUILT_IN_ACTIONS, Action, CallUno, Join, Leave, Play, PlayLike
from uno_engine.model._errors import NotationError, quote
from uno_engine.model._message import AnyOf, Message
from uno_engine.model._steps import calls_uno, fields_of, with_call
from uno_engine.text._language import Language, check_language
from uno_engine.text._menu import MAX_CHOICES, Choice, Menu
from uno_engine.text._notation import TOKEN, actions_of, read_action
from uno_engine.typed._card_words import chatter
from uno_engine.typed._line import Line
from uno_engine.typed._line import Unfinished as Unfinished
from uno_engine.typed._vocabulary import bare, plain_words, vocabulary

MAX_LINE = 1000
NOT_A_PLAYERS_MOVE = Message("To join or to leave is not a move.")

_TO_A_BOT = re.compile(r"^(\s*/\w+)@\w+")  # in a group, Telegram writes /draw as /draw@SomeBot


def parse_action(
    state: State | View,
    player: str,
    text: str,
    *,
    names: Mapping[str, str] | None = None,
    host: bool = False,
    language: Language | None = None,
) -> Action:
    """The action that a typed line means, such as `r5`, `blue +4` or `catch @bob`.

    Whether it is legal is for `apply` to say.

    Args:
        state: The game, or a view of it.
        player: Who typed the line.
        text: The line.
        names: The players' display names, by which they can be named too.
        host: Whether to accept `join` and `leave`, which players should not be able to type.
        language: The player's language, which errors are then in too. English is always read.

    Raises:
        NotationError: With the code `not_a_move` for plain chatter.
    """
    if not isinstance(state, State | View):
        raise not_a_state(state)
    language = check_language(language).for_game(state.rules, names)
    try:
        if not isinstance(text, str):
            raise NotationError(Message("A move is text, not {value}.", value=quote(text)))
        found: Action | Unfinished | None = _in_notation(state, player, text)
        found = found or read_line(_view_for(state, player), player, text, language)
        if isinstance(found, Join | Leave) and not host:
            raise NotationError(NOT_A_PLAYERS_MOVE, "not_a_move")
        if isinstance(found, Action):
            return found
        if found.action is None:
            raise NotationError(
                question_for(found, Menu(_view_for(state, player), language._voice))[0]
            )
        return found.action
    except NotationError as error:
        raise NotationError(language._voice.said(error.args[0]), error.code) from None


def read_line(
    seen: View, player: str, text: str, language: Language, begun: Sequence[Action] = ()
) -> Action | Unfinished:
    """What a line means. `begun` has the candidates that the player's last line or button left."""
    if len(text) > MAX_LINE:
        raise chatter()
    text = _TO_A_BOT.sub(r"\1", text)
    if exact := _in_notation(seen, player, text):
        return _completed(exact, seen, begun)
    line = Line(seen, player, language, tuple(filter(bare, TOKEN.findall(text))))
    if begun and (answer := _as_answer(line, text, line.menu.step_for(begun), begun, True)):
        return answer
    try:
        found = line.move()
    except NotationError:
        if otherwise := _as_button(line, text):
            return otherwise
        raise
    if isinstance(found, Action):
        found = _completed(found, seen, begun)
    if found not in seen.legal_actions and not (isinstance(found, Unfinished) and found.candidates):
        return _as_button(line, text) or _asked_again(seen, found)
    if isinstance(found, Unfinished) and (labeled := _as_label(line, text)):
        return labeled
    chosen = found if isinstance(found, Action) else found.candidates[0]
    if begun and type(chosen) is Play and not line.says_play:
        if all(isinstance(action, PlayLike) for action in begun):
            # They may think that their verb still holds, so the card is not played face up.
            question = Message("That is not one of the choices. To play it as usual, say it again.")
            return Unfinished((), question, calls=calls_uno(chosen))
    return found


def question_for(unfinished: Unfinished, menu: Menu) -> tuple[str, Choice | None]:
    """What to ask about an unfinished move, and the choices that answer it."""
    if not unfinished.candidates:
        return unfinished.question or chatter().args[0], None
    step = menu.step_for(unfinished.candidates, unfinished.unsaid)
    has_lists = any("," in choice.label for choice in step.choices)
    labels = AnyOf(f"“{choice.label}”" if has_lists else choice.label for choice in step.choices)
    asked = Message("{question} Type {choices}.", question=step.prompt, choices=labels)
    return unfinished.question or asked, step


def _view_for(state: State | View, player: str) -> View:
    if isinstance(state, State):
        return view(state, player if player in state.players else None)
    if state.player == player:
        return state
    return evolve(state, player=None, hand=(), legal_actions=(), bluffs=())


def _in_notation(game: State | View, player: str, text: str) -> Action | None:
    """The action, if the text is notation with this game's cards, colours and players."""
    action = read_action(game, player, text.strip()) if len(text) <= MAX_LINE else None
    if action is None or action in actions_of(game, player):
        return action
    if type(action) not in BUILT_IN_ACTIONS:
        if vocabulary(check_language(None)._catalog, game.rules).whole_line(text.split()):
            return None  # it is not on offer, and its word may mean another move
    fields, faces = fields_of(action), game.rules.faces
    is_known = (
        fields.get("card") in (None, *faces)
        and fields.get("color") in (None, *(face.color for face in faces))
        and fields.get("target") in (None, *game.players)
    )
    return action if is_known else None


def _completed(action: Action, seen: View, begun: Sequence[Action]) -> Action | Unfinished:
    """A play that lacks its colour or its target begins the legal ones that have the rest of it."""
    if action in seen.legal_actions or not isinstance(action, Play | PlayLike):
        return action
    said = {name: value for name, value in fields_of(action).items() if value}

    def fitting(actions: Sequence[Action]) -> list[Action]:
        alike = [other for other in actions if type(other) is type(action)]
        return [other for other in alike if said.items() <= fields_of(other).items()]

    if not (ways := fitting(begun) or fitting(seen.legal_actions)):
        return action
    unsaid = next(
        (name for name in ("color", "target") if fields_of(ways[0])[name] and name not in said),
        None,
    )
    return Unfinished(tuple(ways), None, unsaid, action.uno, action)


def _asked_again(seen: View, found: Action | Unfinished) -> Action | Unfinished:
    """Half a card is no move of a player who has a question to answer, so they get that again."""
    if isinstance(found, Unfinished) and seen.question is not None and seen.is_asked:
        again = Message("That is not one of the choices. {question}", question=seen.question.prompt)
        return Unfinished((), again)
    return found


def _as_button(line: Line, text: str) -> Action | Unfinished | None:
    """The line as the label of a move, or as a bare answer to the question that the game asks."""
    seen = line.menu.view
    own = [action for action in seen.legal_actions if type(action) not in BUILT_IN_ACTIONS]
    answers = own if seen.is_asked else []
    return _as_label(line, text) or _as_answer(line, text, line.menu.first_step(), answers, False)


def _as_label(line: Line, text: str) -> Action | None:
    typed = plain_words(text)
    labeled = [a for a in line.menu.view.legal_actions if plain_words(line.menu.label(a)) == typed]
    return labeled[0] if len(labeled) == 1 else None


def _as_answer(
    line: Line, text: str, step: Choice, candidates: Sequence[Action], is_begun: bool
) -> Action | Unfinished | None:
    legal, typed = line.menu.view.legal_actions, plain_words(text)
    pressed = [choice for choice in _all_pages(step) if plain_words(choice.label) == typed]
    if len(pressed) == 1 and typed:
        return settled(pressed[0].actions, legal)
    fits, calls = line.answer(candidates, is_begun)
    if not fits:
        return None
    if calls and CallUno(fits[0].action.player) in legal:
        return CallUno(fits[0].action.player)  # the question then comes again
    whole = line.best([fit for fit in fits if fit.unsaid is None])
    if whole or is_begun:
        return settled(whole or [fit.action for fit in fits], legal, calls)
    return Unfinished(tuple(fit.action for fit in fits), None, fits[0].unsaid, calls)


def settled(
    actions: Sequence[Action], legal: Sequence[Action], calls: bool = False
) -> Action | Unfinished:
    """The action, if these differ only in the call. Nobody who types is reminded of that."""
    quiet = without_calls(actions)
    if len(quiet) > 1:
        return Unfinished(quiet, calls=calls)
    return with_call(quiet[0]) if calls and with_call(quiet[0]) in legal else quiet[0]


def without_calls(actions: Sequence[Action]) -> tuple[Action, ...]:
    twins = {with_call(action) for action in actions if with_call(action) != action}
    return tuple(action for action in actions if action not in twins)


def _all_pages(step: Choice) -> list[Choice]:
    """A step's choices, with those behind its `More`."""
    if len(step.choices) == MAX_CHOICES and step.choices[-1].prompt == step.prompt:
        return [*step.choices, *_all_pages(step.choices[-1])]
    return list(step.choices)
