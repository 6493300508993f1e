"""The shuffle, specified here so that a seed means the same on every Python.

SHAKE-256 is fed the counter (8 bytes) and then the seed (as few bytes as hold it), both
little-endian. Its output is read as little-endian 32-bit words, and each word takes the item at
`word % remaining` out of those that remain. For 2,000 cards the bias is under one in two million.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable
from functools import lru_cache
from hashlib import shake_256
from operator import mod
from typing import TypeVar

from uno_engine.model._errors import SetupError, quote

T = TypeVar("T")

MAX_SEED_BITS = 4096


def words(seed: int, counter: int, count: int) -> tuple[int, ...]:
    key = counter.to_bytes(8, "little") + seed.to_bytes((seed.bit_length() + 7) // 8, "little")
    return struct.unpack(f"<{count}I", shake_256(key).digest(4 * count))


def sample(seed: int, counter: int, items: Iterable[T], count: int) -> list[T]:
    """The first `count` items of a shuffle, or all of them if there are fewer."""
    pool = bytearray(items) if isinstance(items, bytes) else list(items)  # bytes pop faster
    if not 0 <= count <= len(pool):
        count = 0 if count < 0 else len(pool)
    places = map(mod, words(seed, counter, count), _countdown(len(pool)))
    return list(map(pool.pop, places))  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def _countdown(size: int) -> tuple[int, ...]:
    return tuple(range(size, 0, -1))


def check_seed(seed: object) -> int:
    if not isinstance(seed, int) or isinstance(seed, bool) or seed < 0:
        raise SetupError(f"A seed is a whole number, 0 or more, not {quote(seed)}.")
    if seed.bit_length() > MAX_SEED_BITS:
        raise SetupError(f"A seed has at most {MAX_SEED_BITS} bits.")
    return seed
