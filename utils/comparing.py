"""Compare a student's value with the expected one, whatever container it comes in."""

import reprlib
from collections.abc import Collection, Iterator, Mapping, Set
from numbers import Number
from typing import Any

import numpy as np


def plain(value: Any) -> Any:
    """The value as built-in lists, dicts, sets and scalars."""
    if isinstance(value, Mapping):
        return {plain(k) if np.isscalar(k) else k: plain(item) for k, item in value.items()}
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, str | bytes | Set):
        return value
    if isinstance(value, Collection | Iterator):
        return [plain(item) for item in value]
    return value


def matches(actual: Any, expected: Any, tolerance: float) -> bool:
    """Numbers may differ by `tolerance`, or by one part in a billion. NaN matches NaN."""
    if isinstance(expected, Mapping) and hasattr(actual, "to_dict"):
        actual = actual.to_dict()
    actual, expected = plain(actual), plain(expected)
    if isinstance(expected, dict):
        return (
            isinstance(actual, dict)
            and actual.keys() == expected.keys()
            and all(matches(actual[key], expected[key], tolerance) for key in expected)
        )
    if isinstance(expected, Set):
        return (
            isinstance(actual, list | Set)
            and len(actual) == len(expected)
            and all(any(matches(item, want, tolerance) for item in actual) for want in expected)
        )
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(actual) == len(expected)
            and all(matches(item, want, tolerance) for item, want in zip(actual, expected))
        )
    if isinstance(expected, int | float):
        if not isinstance(actual, Number):
            return False
        number: Any = actual
        # Python's own abs() of a complex NaN raises if the answer last overflowed or took log(0).
        number = np.complex128(complex(number))
        return bool(np.isclose(number, expected, 1e-9, tolerance, equal_nan=True))
    return type(actual) is type(expected) and bool(actual == expected)


class _Brief(reprlib.Repr):
    def repr_float(self, value: float, level: int) -> str:
        return repr(float(f"{value:.8g}"))


def brief(value: Any) -> str:
    """A one-line picture of a value, with its shape if it is a large array."""
    writer = _Brief()
    writer.maxlist = writer.maxdict = writer.maxset = 12
    writer.maxstring = writer.maxother = 60
    text = " ".join(writer.repr(plain(value)).split())
    text = text if len(text) <= 160 else text[:160] + " ..."
    shape = getattr(value, "shape", ())
    return f"{text} (shape {shape})" if shape and "..." in text else text
