"""Values that are computed when first asked for."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

T = TypeVar("T")


def cached_property(compute: Callable[[Any], T]) -> "functools.cached_property[T]":
    """Python 3.11 has one lock for all instances, so a slow study would hold up every other."""
    cached = functools.cached_property(compute)
    vars(cached)["lock"] = nullcontext()
    return cached
