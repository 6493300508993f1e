"""Deals two-sided cards at random to places where only one face of each is known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from uno_engine.model._shuffle import words

_SWEEPS = 6


def random_matching(choices: Sequence[Sequence[int]], seed: int) -> list[int] | None:
    """For each place, one of its choices, none used twice; `None` if that can't be done.

    Augmenting paths find one matching, and a Markov chain then makes it an even draw from all.
    """
    chosen = [-1] * len(choices)
    holders: dict[int, int] = {}

    def find(place: int, tried: set[int]) -> bool:
        for card in sorted(choices[place], key=holders.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in holders or find(holders[card], tried):
                    chosen[place], holders[card] = card, place
                    return True
        return False

    if not all(find(place, set()) for place in range(len(choices))):
        return None
    dice = _dice(seed)
    for _ in range(_SWEEPS * len(choices)):
        _shift(choices, chosen, holders, dice)
    return chosen


def _shift(
    choices: Sequence[Sequence[int]],
    chosen: list[int],
    holders: dict[int, int],
    dice: Iterator[int],
) -> None:
    """A random place takes a random card, whose holder does the same, until a card is free.

    A chain and its reverse are equally likely, so in the long run every matching is.
    """
    place = first = next(dice) % len(choices)
    chain: dict[int, int] = {}
    while place not in chain:
        card = chain[place] = choices[place][next(dice) % len(choices[place])]
        place = holders.get(card, first)
    if place == first:
        for place in chain:
            del holders[chosen[place]]
        for place, card in chain.items():
            chosen[place], holders[card] = card, place


def _dice(seed: int) -> Iterator[int]:
    counter = 0
    while True:
        counter += 1
        yield from words(seed, counter, 512)
