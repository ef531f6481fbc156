"""Trained models as bytes: MessagePack, checked against their dataclasses' types, with nothing that can run."""

from typing import Any, TypeVar

import msgspec
import numpy as np

_Model = TypeVar("_Model")
_ELEMENTS: dict[int, np.dtype[Any]] = {1: np.dtype("<f4"), 2: np.dtype("<f8")}
"""Arrays are extension values with these codes, each holding its shape and its bytes."""


def encode(model: object) -> bytes:
    return msgspec.msgpack.encode(model, enc_hook=_from_array)


def decode(data: bytes, kind: type[_Model]) -> _Model:
    return convert(msgspec.msgpack.decode(data, ext_hook=_to_array), kind)


def convert(plain: Any, kind: type[_Model]) -> _Model:
    """For the part of a decoded model whose type another part names."""
    return msgspec.convert(plain, kind, dec_hook=_checked)


def _from_array(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    code = 1 if value.dtype == np.float32 else 2
    return msgspec.msgpack.Ext(code, msgspec.msgpack.encode((value.shape, value.astype(_ELEMENTS[code]).tobytes())))


def _to_array(code: int, data: memoryview) -> Any:
    shape, content = msgspec.msgpack.decode(data, type=tuple[list[int], bytearray])
    array = np.frombuffer(content, _ELEMENTS[code]).reshape(shape)
    if not np.isfinite(array).all():
        raise ValueError("an array holds something that is not a number")
    return array


def _checked(kind: Any, value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        raise TypeError("expected an array")
    return value
