"""Chance that anyone can check once the seed is known. docs/records.md gives the recipe."""

import hashlib
import secrets
import struct
from collections.abc import Iterable


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def shuffled(items: Iterable[int], seed: str, roll: int) -> list[int]:
    """Fisher-Yates from ascending order, so the result hangs on nothing but its arguments."""
    order = sorted(items)
    stream = hashlib.shake_256(f"{seed}:{roll}".encode()).digest(8 * len(order))
    for here, number in enumerate(struct.unpack(f">{len(order)}Q", stream)):
        there = here + number % (len(order) - here)
        order[here], order[there] = order[there], order[here]
    return order
