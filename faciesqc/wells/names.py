"""One well's name, as different files spell it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

Parts = tuple[str, ...]
_FILLERS = ("well", "wellbore", "no", "nr", "скв", "скважина")


@lru_cache(maxsize=20_000)
def name_parts(name: str) -> Parts:
    """The numbers and words of a name, whatever their case, separators and leading zeros.

    >>> name_parts("204/20-06A") == name_parts("204-20-6a")
    True
    """
    found = re.findall(r"\d+|[^\W\d_]+", name.casefold())
    return tuple(part.lstrip("0") or "0" for part in found) or (name,)


def match_name(name: str, names: Sequence[str]) -> str | None:
    """The one name among `names` that means the same well, if there is exactly one."""
    index = _index(tuple(names))
    for keys in _asked(name):
        if found := {match for key in keys for match in index.get(key, ())}:
            return found.pop() if len(found) == 1 else None
    return None


def name_within(text: str, names: Sequence[str]) -> str | None:
    """The longest name that a file's or a sheet's name holds, as `204-19-6_picks` does."""
    parts = name_parts(text)
    for size in range(len(parts), 0, -1):
        for start in range(len(parts) - size + 1):
            rest = parts[start + size :]
            # What follows must be a word: 204/20-1 is not the well of `204-20-1Z`.
            apart = not rest or (rest[0].isalpha() and len(rest[0]) > 1)
            if apart and not (start and parts[start - 1].isdigit()):
                found = _index(tuple(names)).get(("parts", parts[start : start + size]), ())
                if len(found) == 1:
                    return found[0]
    return None


@lru_cache(maxsize=4)
def _index(names: tuple[str, ...]) -> dict[tuple[str, object], list[str]]:
    index: dict[tuple[str, object], list[str]] = defaultdict(list)
    for name in names:
        parts = name_parts(name)
        keys = [("exact", name), ("parts", parts), ("stem", _stem(parts))]
        keys += [("identifier", identifier(name))]
        for key in (*keys, ("solid" if name.isalnum() else "squeezed", _squeezed(name))):
            index[key].append(name)
    return index


def _asked(name: str) -> Iterable[list[tuple[str, object]]]:
    """Keys, from the strictest down."""
    parts = name_parts(name)
    yield [("exact", name)]
    yield [("parts", parts)]
    # Only a name with no separators says nothing of them: 25/1-11 is not 25/11-1.
    yield [(kind, _squeezed(name)) for kind in ("solid", "squeezed")[: 1 + name.isalnum()]]
    yield [("identifier", identifier(name))]
    yield [("stem", parts), ("parts", _stem(parts))]


def identifier(name: str) -> str:
    """An API number or a Canadian UWI in full. Any other name loses words such as Well and No."""
    plain = _squeezed(name)
    if re.fullmatch(r"\d{10}(\d\d){,2}", plain):
        return plain.ljust(14, "0")
    if uwi := re.fullmatch(r"1?(\w\d{10}w\d)0?(\d)", plain):
        return uwi[1] + uwi[2]
    return " ".join(part for part in name_parts(name) if part not in _FILLERS) or name


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _stem(parts: Parts) -> Parts:
    """A numbered well without the prospect's name after it, as in `25/11-15 Grane`."""
    for k, part in enumerate(parts):
        numbered = sum(before.isdigit() for before in parts[:k]) > 1
        if numbered and part.isalpha() and len(part) > 3 and part not in ("sidetrack", "bypass"):
            return parts[:k]
    return parts
