"""Says cards, buttons, questions, errors and rules in one language."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import attrs

from uno_engine.core import Rule, Ruleset, lines_of, prose, wording_of
from uno_engine.engine._view import View
from uno_engine.model._actions import Action
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import LoadError, UnoError, quote
from uno_engine.model._illegal import IllegalActionError
from uno_engine.model._message import AnyOf, Message, Voice, check_names
from uno_engine.model._pending import Question
from uno_engine.text._buttons import action_label
from uno_engine.text._catalog import Catalog, shipped_codes
from uno_engine.text._menu import Menu
from uno_engine.text._proofreading import faults
from uno_engine.text._tags import nearest, read_tags

_OWN_NAME = Message("English")


@attrs.frozen(repr=False)
class Language:
    """The game's words in one language. Get one from `Language.load`.

    Pass it as `language=` to `describe_event` and `parse_action`. Text that has no translation
    stays in English.

    ```python
    spanish = Language.load("es")
    assert spanish.card("red-5") == "5 rojo"
    ```

    Attributes:
        code: The language's code, such as `es` or `pt_BR`.
    """

    code: str
    _files: tuple[Path, ...]
    _catalog: Catalog
    _voice: Voice = attrs.field(eq=False)
    _rules: Ruleset | None = attrs.field(default=None, eq=False)

    @staticmethod
    def load(code: str, *files: str | os.PathLike[str]) -> Language:
        """The language with this code.

        Args:
            code: One of `available()`, or any code if `files` has its words. It finds the nearest
                language, as a chat service, a browser or `LANG` writes it: `es-419` and
                `es_MX.UTF-8` are `es`, `pt` is `pt_BR`, and `fr, de;q=0.8` is `de`.
            files: Your own gettext `.po` files. Their entries add to the library's or replace them.

        Raises:
            LoadError: If there is no such language, or a file can't be read.
        """
        if not (wanted := read_tags(code)):
            raise LoadError(
                f"{quote(code)} is not a language's code. Write Language.load('es'), "
                "or with a file of your own Language.load('fr', 'fr.po')."
            )
        for file in files:
            if not isinstance(file, str | os.PathLike):
                raise LoadError(f"A catalogue is the path of a .po file, not {quote(file)}.")
        if files:
            paths = tuple(Path(file).absolute() for file in files)
            return _language(wanted[0], paths, Catalog(nearest(wanted[:1], shipped_codes()), paths))
        if near := nearest(wanted, shipped_codes()):
            return _shipped(near)
        fault = Message(
            "There is no language {code}: use {words}, or give its .po file.",
            code=quote(wanted[0]),
            words=AnyOf(shipped_codes()),
        )
        raise LoadError(fault)

    @staticmethod
    def available() -> tuple[str, ...]:
        """The codes of the languages that come with the library, English first."""
        return shipped_codes()

    @property
    def name(self) -> str:
        """What the language calls itself, such as `Español`."""
        unnamed = "English" if self.code.split("_")[0] == "en" else self.code
        return self._catalog.find(_OWN_NAME) or unnamed

    def for_game(
        self, rules: Ruleset | None = None, names: Mapping[str, str] | None = None
    ) -> Language:
        """This language as it is spoken at one table. `Room.language` gives such a one.

        Args:
            rules: The game's rules, whose titles for cards and whose wording it then uses.
            names: The players' display names, by which it then calls them.
        """
        if rules is not None and not isinstance(rules, Ruleset):
            raise UnoError(f"rules is a Ruleset, such as state.rules, not {quote(rules)}.")
        voice = Voice(
            wording=self._voice.wording if rules is None else wording_of(rules),
            translations=self._catalog,
            names=self._voice.names if names is None else check_names(names),
        )
        return Language(self.code, self._files, self._catalog, voice, rules or self._rules)

    def say(self, message: str, plural: str | None = None, /, **fields: object) -> str:
        """Any English text in this language: `say("{count} card", "{count} cards", count=2)`.

        Args:
            message: A `Message`, or English with its fields in braces, which is the key in the
                catalogues.
            plural: The English for a `count` other than 1.
            fields: What goes in the braces. A card is named, a `color` is translated, and a list
                reads "a, b and c". Other text stays as it is, but for a `player` or a `target`
                that has a display name.
        """
        if not isinstance(message, str):
            raise UnoError(f"A message is text, not {quote(message)}.")
        return self._voice.say(message, plural, fields)

    def card(self, card: Card | str) -> str:
        """The card as people say it: `red 5`, `5 rojo`, `rote 5`."""
        return self._voice.card(Card.parse(card))

    def title(self, card: Card | str) -> str:
        """What the card's kind is called, without its colour or marks: `Skip`, `Wild Draw Four`."""
        return self._voice.kind(Card.parse(card).kind)

    def color(self, color: Color) -> str:
        """The colour's name."""
        return self._voice.word(color)

    def action(
        self,
        action: Action,
        *,
        names: Mapping[str, str] | None = None,
        rules: Ruleset | None = None,
        view: View | None = None,
    ) -> str:
        """A label for the action's button: `Draw`, `Catch Ann`, `Wild: blue, UNO!`.

        Args:
            action: Any action.
            names: The players' display names.
            rules: The game's rules, which may have labels for their own actions.
            view: Its player's view. The label then says how it differs from their other moves.
        """
        if not isinstance(action, Action):
            raise UnoError(f"{quote(action)} is not an action.")
        if isinstance(view, View):
            return Menu(view, self.for_game(view.rules, names)._voice).label(action)
        return action_label(self.for_game(rules, names)._voice, action)

    def question(self, question: Question) -> str:
        """What a question asks, such as `view.question`. For display names, use `for_game`."""
        if not isinstance(question, Question):
            raise UnoError(f"{quote(question)} is not a question.")
        return self.say(question.prompt)

    def error(self, error: Exception, *, names: Mapping[str, str] | None = None) -> str:
        """The message of a refusal or of another `UnoError`, with the players' display names."""
        voice = self.for_game(names=names)._voice
        if isinstance(error, IllegalActionError):
            return error._said_by(voice)
        if not isinstance(error, Exception):
            raise UnoError(f"{quote(error)} is not an error.")
        message = error.args[0] if len(error.args) == 1 else None
        return voice.say(message if isinstance(message, str) else str(error))

    def rules(self, rules: Ruleset | Rule, *, only_changes: bool = False) -> str:
        """A ruleset as prose for players, as `Ruleset.describe` gives it; or one rule or option."""
        if not isinstance(rules, Ruleset | Rule):
            raise UnoError(f"{quote(rules)} is not a Ruleset or a Rule.")
        if isinstance(rules, Ruleset):
            return "\n".join(map(self.for_game(rules).say, prose(rules, only_changes)))
        return "\n".join(map(self.say, lines_of(rules)))

    def check(self, rules: Ruleset | None = None) -> list[str]:
        """What is missing or misspelt in this language's files, with a line for each fault.

        Args:
            rules: A ruleset whose own cards, rules, actions and events need words too.
        """
        if rules is not None and not isinstance(rules, Ruleset):
            raise UnoError(f"{quote(rules)} is not a Ruleset.")
        return [] if self.name == "English" else list(faults(self._catalog, rules))

    def __repr__(self) -> str:
        return f"<Language {self.code}>"

    def __reduce__(self) -> tuple[object, ...]:
        if self._rules is None and not self._voice.names:
            return Language.load, (self.code, *self._files)
        plain = _language(self.code, self._files, self._catalog)
        return Language.for_game, (plain, self._rules, dict(self._voice.names))


def _language(code: str, files: tuple[Path, ...], catalog: Catalog) -> Language:
    return Language(code, files, catalog, Voice(translations=catalog))


@cache
def _shipped(code: str) -> Language:
    return _language(code, (), Catalog(code))


def check_language(language: object) -> Language:
    """The `language` argument of a public function."""
    if language is None:
        return _shipped("en")
    if not isinstance(language, Language):
        raise UnoError(f"language is a Language, as from Language.load, not {quote(language)}.")
    return language
