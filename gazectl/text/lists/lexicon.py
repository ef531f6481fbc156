"""One language's words and pairs, with how common each is."""

import io
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gazectl.text.letters import fold

Array = NDArray[Any]


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    words: list[str]
    """As they are written, in the order of their folded spellings."""
    shares: Array
    """Of running text."""
    coarse: Array
    """Which are never suggested unprompted."""
    pair_starts: Array
    """For each word, where its followers begin in the next two."""
    followers: Array
    follower_shares: Array
    spellings: list[str] = field(init=False)
    """Folded."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "spellings", fold("\n".join(self.words)).split("\n"))

    @cached_property
    def index(self) -> dict[str, int]:
        """By the word in small letters."""
        return dict(zip("\n".join(self.words).lower().split("\n"), range(len(self.words)), strict=True))

    def after(self, word: int) -> tuple[Array, Array]:
        """The words that are known to follow it, and how often each does."""
        known = slice(self.pair_starts[word], self.pair_starts[word + 1])
        return self.followers[known], self.follower_shares[known]

    def to_bytes(self) -> bytes:
        """For handing it from one process to another. It is never stored."""
        parts = {each.name: getattr(self, each.name) for each in fields(self) if each.init}
        parts["words"] = np.frombuffer("\n".join(self.words).encode(), np.uint8)
        np.savez(content := io.BytesIO(), **parts)
        return content.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Lexicon":
        parts: dict[str, Any] = dict(np.load(io.BytesIO(content)))
        return cls(**parts | {"words": parts["words"].tobytes().decode().split("\n")})
