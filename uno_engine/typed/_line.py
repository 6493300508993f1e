"""Reads one typed line by itself. Where it could mean two things it asks, and never guesses."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from attrs import evolve, frozen

from uno_engine.core import Ruleset, with_parts, wording_of
from uno_engine.engine._refusals import not_offered
from uno_engine.engine._view import View
from uno_engine.model._actions import (
    Action,
    CallUno,
    Catch,
    Challenge,
    ChooseColor,
    Deal,
    Draw,
    Join,
    Leave,
    Pass,
    Play,
    PlayLike,
)
from uno_engine.model._cards import Card, Color, unmarked
from uno_engine.model._errors import NotationError
from uno_engine.model._message import Message, Voice
from uno_engine.model._pending import Phase
from uno_engine.model._steps import cards_of, fields_of, keyword
from uno_engine.text._catalog import Catalog
from uno_engine.text._language import Language
from uno_engine.text._menu import Menu
from uno_engine.text._notation import own_actions
from uno_engine.typed._card_words import NO_COLORS, NUMBERS, CardWords, Clue, chatter, which
from uno_engine.typed._fields import Fields, Fit, Tokens, slots_of
from uno_engine.typed._names import Names
from uno_engine.typed._vocabulary import (
    ASIDE,
    CHATTER,
    FILLER,
    bare,
    plain_words,
    vocabulary,
    without_accents,
)

_ONE_WORD = {keyword(kind): kind for kind in (Draw, Pass, Challenge, CallUno, Deal, Join, Leave)}
_EMPTY = (FILLER, "card", "cards", "please")
_LONGEST_VERB = 4  # tokens
_STEM = 4  # letters
_SMILEY = re.compile(r"[:;=]-?[^\W0-9]|[^\w+?\"]+")


@frozen
class Unfinished:
    """A line that begins a move.

    Attributes:
        candidates: The legal actions that fit what was said.
        question: What to ask, if it is not simply the next step of those.
        unsaid: The first field that the line leaves open.
        calls: Whether it calls UNO.
        action: The action as far as it was typed, if that makes one, as a wild with no colour does.
    """

    candidates: tuple[Action, ...]
    question: str | None = None
    unsaid: str | None = None
    calls: bool = False
    action: Action | None = None


@frozen
class SaidPlay:
    """What some words say of a play, or of an action like one. `None` is what they leave open."""

    kind: type[Play | PlayLike] | None
    clue: Clue | None
    target: str | None
    calls: bool

    def fits(self, action: Action) -> bool:
        if not isinstance(action, Play | PlayLike) or self.kind not in (None, type(action)):
            return False
        readings = [(action.card, None)] if self.clue is None else self.clue.readings
        has_card = (action.card, None) in readings or (action.card, action.color) in readings
        return has_card and self.target in (None, action.target)


@lru_cache(maxsize=32)
def _card_words(rules: Ruleset, in_play: tuple[Color, ...], catalog: Catalog) -> CardWords:
    voice = Voice(wording=wording_of(rules), translations=catalog)
    return CardWords(rules, in_play, voice, vocabulary(catalog, rules))


class Line:
    """The words of one line, and the table at which they were typed."""

    def __init__(self, view: View, player: str, language: Language, tokens: Tokens) -> None:
        self._view, self._player = view, player
        self._legal = view.legal_actions
        self.menu = Menu(view, language._voice)
        self._vocabulary = vocabulary(language._catalog, view.rules)
        self._cards = _card_words(view.rules, view.colors, language._catalog)
        self._names = Names(view.players, language._voice.names)
        self._fields = Fields(self._vocabulary, self._cards, self._names, self.menu.voice)
        self._own = own_actions(view.rules)
        self._typed, self._tokens = tokens, self._trimmed(tokens)
        whole = self._vocabulary.whole_line
        self._words = whole(self._tokens) or self._vocabulary.words(self._tokens)
        if self._tokens:  # a phrase may include what was trimmed, as "I'm blue" does
            self._words = whole(tokens) or self._words

    @property
    def says_play(self) -> bool:
        return self._words[:1] == ["play"]

    def move(self) -> Action | Unfinished:
        """The line as a whole move, which may yet be illegal, or as the start of one."""
        with suppress(NotationError):  # one that is on offer may use words that are mostly chatter
            own = self._own_action(self._typed)
            if own and (
                own in self._legal or (isinstance(own, Unfinished) and not self._typed[1:])
            ):
                return own
        if self._words in ([], [CHATTER]):
            raise chatter()
        found = self._own_action(self._tokens)
        if isinstance(found, Action) and found not in self._legal:
            with suppress(NotationError):  # a rule's word may be a usual one too, as `done` is
                found = usual if (usual := self._one_word()) in self._legal else found
        found = found or self._one_word() or self._color()
        found = found or self._about_a_player() or self._play()
        if isinstance(found, Unfinished) and found.question and self._tokens != self._typed:
            raise chatter()  # half a card among other words, as in "red again, lol"
        return found

    def answer(self, candidates: Sequence[Action], is_begun: bool) -> tuple[list[Fit], bool]:
        """The candidates that the line narrows them to, and whether it calls UNO."""
        if self._words in ([], [CHATTER]):
            return [], False
        if plays := [action for action in candidates if isinstance(action, Play | PlayLike)]:
            with suppress(NotationError):
                for said in self._said_plays(meant=True):
                    if fits := [Fit(play, True, None) for play in plays if said.fits(play)]:
                        return fits, said.calls
        tokens, calls = self._without_call(self._tokens)
        # Many languages also lay a card with `play`, and `color` stands for "I choose" too.
        if self._vocabulary.words(tokens[:1]) in (["play"], ["color"]):
            tokens = tokens[1:]
        others = [action for action in candidates if action not in plays]
        if not tokens or not others:
            return [], False
        fits = self._fields.fitting(tokens, others, skip_common=is_begun)
        if not fits and tokens[1:] and self._is_in_question(tokens[0]):
            fits = self._fields.fitting(tokens[1:], others, skip_common=is_begun)
        return fits, calls

    def _is_in_question(self, token: str) -> bool:
        """People answer with the question's own verb, in another form: `discard red 5`."""
        asked = self._view.question
        words = plain_words(f"{self.menu.voice.say(asked.prompt)} {asked.prompt}") if asked else ()
        stems = {word[:_STEM] for word in words if len(word) >= _STEM}
        return without_accents(bare(token))[:_STEM] in stems

    def best(self, fits: Sequence[Fit]) -> list[Action]:
        """Of cards that the same words name, the honest one is meant, and then the plain one."""

        def without_marks(action: Action) -> object:
            return [unmarked(v) if isinstance(v, Card) else v for _, v, _ in slots_of(action)]

        def rank(action: Action) -> tuple[int, int]:
            return self.menu.is_bluff(action), sum(len(card.marks) for card in cards_of(action))

        actions = [fit.action for fit in fits]
        if len({cards_of(action) for action in actions}) < 2:
            return actions
        alike: defaultdict[str, list[Action]] = defaultdict(list)
        for action in actions:
            alike[repr(without_marks(action))].append(action)
        return [a for group in alike.values() for a in group if rank(a) == min(map(rank, group))]

    # Moves without a card.

    def _trimmed(self, tokens: Tokens) -> Tokens:
        """The line without its smileys, its laughs, its `please` and its `I`."""
        names = self._names
        tokens = tuple(t for t in tokens if not _SMILEY.fullmatch(t) or names.is_part_of_one(t))
        for size in (2, 1):
            for end, rest in (tokens[-size:], tokens[:-size]), (tokens[:size], tokens[size:]):
                words = self._vocabulary.words(end)
                is_aside = words in ([ASIDE], ["please"], ["i"])
                is_aside = is_aside and not (len(rest) == 1 and len(bare(rest[0])) == 1)  # `p lol`
                if rest and is_aside and not names.is_part_of_one(end[0]):
                    return self._trimmed(rest)
        return tokens

    def _one_word(self) -> Action | None:
        verb, *rest = self._words
        said = [word for word in rest if word not in _EMPTY]
        if verb == "bluff" and not said:  # a challenge when one can be made, and else chatter
            if Challenge(self._player) not in self._legal:
                raise chatter()
            verb = "challenge"
        if verb == "pay" and not said:  # and so is this, unless they face a penalty
            if self._view.phase is not Phase.PENALTY or Draw(self._player) not in self._legal:
                raise chatter()
            verb = "draw"
        if (
            verb == "draw"
            and len(said) == 1
            and self._draws(said[0], bool({"card", "cards"} & {*rest}))
        ):
            said = []
        return _ONE_WORD[verb](self._player) if verb in _ONE_WORD and not said else None

    def _draws(self, word: str, says_cards: bool) -> bool:
        """Whether `draw` and this number ask for cards, and don't name one as `draw two` may."""
        count = int(word) if re.fullmatch("[0-9]{1,3}", word) else NUMBERS.get(word)
        if count is None:
            return False
        if says_cards or not any(card.draws == count for card in self._view.rules.faces):
            return says_cards or count in (1, self._view.pending_draw)
        can_play = any(
            isinstance(a, Play | PlayLike) and a.card.draws == count for a in self._legal
        )
        return not can_play and (self._view.phase is Phase.PENALTY or count == 1)

    def _color(self) -> Action | Unfinished | None:
        colors = tuple(action for action in self._legal if isinstance(action, ChooseColor))
        verb, *rest = [word for word in self._words if word != FILLER] or [FILLER]
        if colors and not rest and (color := self._cards.color(verb)):
            return ChooseColor(self._player, color)
        if verb != "color" or rest[1:]:
            return None
        if not rest and not self._cards.in_play:
            raise NotationError(NO_COLORS)
        if not rest:
            return Unfinished(
                colors, Message("Which colour? Name {colors}.", colors=self._cards.in_play)
            )
        self._cards.check_color(rest[0])
        if color := self._cards.color(rest[0]):
            return ChooseColor(self._player, color)
        if close := self._cards.close_color(rest[0]):
            question = Message(
                "Which colour? Name {colors}. Did you mean {close}?",
                colors=self._cards.in_play,
                close=close,
            )
            return Unfinished(colors, question)
        return None

    def _about_a_player(self) -> Action | Unfinished | None:
        for target, tokens in self._named(self._tokens, at_start=True):
            words = [word for word in self._vocabulary.words(tokens) if word != FILLER]
            if words == ["catch"] or (
                words == ["uno"] and target == self._view.exposed != self._player
            ):
                return Catch(self._player, target)
            if words == ["challenge"] or (
                words == ["bluff"] and Challenge(self._player) in self._legal
            ):
                return Challenge(self._player)
        if self._words == ["catch"]:
            if self._view.exposed is not None:
                return Catch(self._player, self._view.exposed)
            catches = tuple(action for action in self._legal if isinstance(action, Catch))
            return Unfinished(catches, Message("Catch whom? Give their name too."))
        if self._words[0] == "catch":
            is_name = len(self._words) == 2 and self._words[1] not in (*_EMPTY, CHATTER)
            # A short verb is too often chatter.
            is_name = is_name and not self._tokens[-1].endswith("?") and len(self._tokens[0]) > 2
            raise self._names.unknown(self._tokens[-1]) if is_name else chatter()
        return None

    def _named(self, tokens: Tokens, at_start: bool = False) -> Iterator[tuple[str, Tokens]]:
        """Each player whom the last tokens name, or the first, with the other tokens."""
        for size in range(min(len(tokens), self._names.longest), 0, -1):
            if player := self._names.find(tokens[-size:]):
                yield player, tokens[:-size]
            if at_start and (player := self._names.find(tokens[:size])):
                yield player, tokens[size:]

    # A rule's own actions.

    def _verb(self, tokens: Tokens, play_like: bool) -> tuple[type[Action], Tokens] | None:
        """The rule's action that the line starts or ends with, and the other tokens."""
        for size in range(min(len(tokens), _LONGEST_VERB), 0, -1):
            for said, rest in (tokens[:size], tokens[size:]), (tokens[-size:], tokens[:-size]):
                for words in self._vocabulary.words(said), [*map(bare, said)]:
                    kind = self._own.get("_".join(words).replace("-", "_"))
                    # In brackets, the word is a mark in a card's label.
                    if kind and issubclass(kind, PlayLike) == play_like and said[0][0] != "(":
                        if play_like or said == tokens[:size]:
                            return kind, rest
        return None

    def _own_action(self, line: Tokens) -> Action | Unfinished | None:
        if (found := self._verb(line, play_like=False)) is None:
            return None
        kind, tokens = found
        offered = [action for action in self._legal if type(action) is kind]
        fits = self._fields.fitting(tokens, offered)
        if len(whole := self.best([fit for fit in fits if fit.unsaid is None])) == 1:
            return whole[0]
        if fits:
            left = tuple(whole or (fit.action for fit in fits))
            return Unfinished(left, None, fits[0].unsaid, self._without_call(tokens)[1])
        if action := self._fields.build(kind, self._player, tokens, self._view.hand):
            return action
        if tokens[1:] and not any(map(self._fields.is_a_value, tokens)):
            return None
        if not offered:
            raise NotationError(not_offered(self._view.rules, kind).message)
        return Unfinished(tuple(offered), unsaid=next(iter(fields_of(offered[0])), None))

    # Plays.

    def _without_call(self, tokens: Tokens) -> tuple[Tokens, bool]:
        """The call comes first or last. In `el uno rojo` the word is a number."""
        for size in (2, 1):
            for said, rest in (tokens[-size:], tokens[:-size]), (tokens[:size], tokens[size:]):
                if self._vocabulary.words(said) == ["uno"] and "uno" in self._vocabulary.words(
                    tokens
                ):
                    return rest, True
        return tokens, False

    def _said_plays(self, meant: bool) -> list[SaidPlay]:
        """The ways to read the line as a play. A word is a player's name only if it has to be."""
        tokens, calls = self._without_call(self._tokens)
        kind: type | None = None
        if verb := self._verb(tokens, play_like=True):
            (kind, tokens), meant = verb, True
        if not tokens and kind:
            return [SaidPlay(kind, None, None, calls)]
        try:
            words = self._words if tokens == self._tokens else self._vocabulary.words(tokens)
            return [self._said(kind, words, None, calls, meant)]
        except NotationError as error:
            fault = error
        found = []
        for target, rest in [*self._named(tokens), (None, tokens)]:
            for words in self._without_joints(self._vocabulary.words(rest)):
                with suppress(NotationError):
                    if words and (target or "wild" not in words):
                        found.append(self._said(kind, words, target, calls, meant or bool(target)))
                    elif target and meant:
                        found.append(SaidPlay(kind, None, target, calls))
        if found:
            return found
        *before, last = self._vocabulary.words(tokens[:-1]) or [""]
        if before and last in self._target_words() and not self._fields.is_a_value(tokens[-1]):
            for words in self._without_joints([*before, last]):
                with suppress(NotationError):
                    self._said(kind, words, None, calls, meant)
                    fault = self._names.unknown(tokens[-1])
        raise fault

    def _target_words(self) -> set[str]:
        own = [rule.wording.get("target", "") for rule in with_parts(self._view.rules.in_force)]
        return {"swap", "with", *self._vocabulary.in_english(" ".join(own).lower().split())}

    def _without_joints(self, words: list[str]) -> list[list[str]]:
        """The words before a name, with ever more of a `swap hands with`, which may be the card."""
        joints, end = {FILLER, "hands", *self._target_words()}, len(words)
        while end and words[end - 1] in joints:
            end -= 1
        return [words[:size] for size in range(end, len(words) + 1)]

    def _said(
        self, kind: type | None, words: list[str], target: str | None, calls: bool, meant: bool
    ) -> SaidPlay:
        calls, words = calls or "uno" in words, [word for word in words if word != "uno"]
        if words == ["play", "it"] and self._view.drawn_card:
            words = ["play", self._view.drawn_card.name]
        if words[1:] and words[0] == "p":  # on Flip's dark side, it is a colour too
            with suppress(NotationError):
                if not (clue := self._cards.read(words[1:], False)).question:
                    return SaidPlay(kind or Play, clue, target, calls)
        if words[:1] in (["play"], ["pl"]):
            kind, meant, words = kind or Play, meant or words[0] == "play", words[1:]
        if meant and words[1:] and words[0] == "color" and self._cards.color(words[1]):
            words = words[1:]
        return SaidPlay(kind, self._cards.read(words, meant), target, calls)

    def _play(self) -> Action | Unfinished:
        ways = [evolve(said, kind=said.kind or Play) for said in self._said_plays(meant=False)]
        said = next((way for way in ways if any(map(way.fits, self._legal))), ways[0])
        kind, clue = said.kind or Play, said.clue
        fitting = tuple(filter(said.fits, self._legal))
        if clue is None:
            if not fitting:
                raise NotationError(not_offered(self._view.rules, kind).message)
            return Unfinished(fitting, None, "card", said.calls)

        held = [reading for reading in clue.readings if reading[0] in self._view.hand]
        has_sign = any("+" in word or word == "plus" for word in self._words)
        # Without the sign, `draw 2` may be a wish to draw, and `skip` to pass.
        if clue.question and not (has_sign and len({unmarked(card) for card, _ in held}) == 1):
            return Unfinished(fitting, clue.question, "card", said.calls)
        playable = [r for r in clue.readings if any(r[0] in cards_of(a) for a in fitting)]
        readings = (held if clue.question else playable or held) or list(clue.readings)
        fewest = min(len(card.marks) for card, _ in readings)
        (card, color), *others = [each for each in readings if len(each[0].marks) == fewest]
        if others:
            return Unfinished(fitting, which(card for card, _ in readings), "card", said.calls)
        if self._words[0] == "draw" and not has_sign and card.is_wild and color is None:
            return Unfinished(fitting, _draw_or_play(card, self._view), "card", said.calls)
        try:
            return kind(self._player, card, color, uno=said.calls, target=said.target)
        except TypeError:  # it has more fields than a play
            return Unfinished(fitting, calls=said.calls)


def _draw_or_play(card: Card, view: View) -> Message:
    if view.colors:
        return Message(
            "To take cards, type draw. To play the {card}, name a colour with it.", card=card
        )
    return Message("To take cards, type draw. To play the {card}, type its whole name.", card=card)
