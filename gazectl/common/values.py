"""Frozen records."""

from dataclasses import dataclass, field
from typing import dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """Each subclass is a frozen dataclass. A `private` one may hold the user's words, so no log can show its fields."""

    def __init_subclass__(cls, private: bool = False) -> None:
        dataclass(frozen=True, repr=not private)(cls)
