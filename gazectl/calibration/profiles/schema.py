"""The bridge between what is stored and the classes that use it.

A record lists the stored keys of one class, in the order of that class's first fields. The keys are the file format and
never change, so a class or a field can be renamed freely. A new key needs a default, for the files that lack it.
"""

import dataclasses
from typing import Any, ClassVar

import msgspec


class Record(msgspec.Struct):
    stands_for: ClassVar[type[Any]]

    def __init_subclass__(cls) -> None:
        _RECORDS[cls.stands_for] = cls


_RECORDS: dict[type[Any], type[Record]] = {}


def stored(value: Any) -> Any:
    """With each dataclass in it replaced by its record."""
    if dataclasses.is_dataclass(value):
        record = _RECORDS[type(value)]
        fields = dataclasses.fields(value)[: len(record.__struct_fields__)]
        return record(*(stored(getattr(value, field.name)) for field in fields))
    return tuple(map(stored, value)) if isinstance(value, tuple) else value


def loaded(value: Any) -> Any:
    """With each record in it replaced by its dataclass."""
    if isinstance(value, Record):
        return value.stands_for(*map(loaded, msgspec.structs.astuple(value)))
    return tuple(map(loaded, value)) if isinstance(value, tuple) else value
