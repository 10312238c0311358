"""Two ways in which the answer leaks into a blind test: copied rows, and a copy of the label."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

import numpy as np

from faciesqc.base import limits
from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.wells.findings import Finding
from faciesqc.wells.samples import Samples

CHANCE = 1e-3
"""How many pairs of rows in a whole field may be expected to agree so well by chance."""
LEAST_COPIES = 3
LEAST_COPIED_SHARE = 0.02
"""One of two wells must have this share of its core in other wells before either loses a row."""
RUN = 16
"""With few, coarse curves one row proves nothing, but this many in a row do."""
WIGGLE = 32
LEAST_TURNS = 6
ROUNDING = 0.15
"""A copy that was rounded or rescaled rises and falls with its source for `WIGGLE` samples, and
differs from it by under this share of their spread."""

PURITY = 0.95
TWO_VALUED_PURITY = 0.998
"""A true indicator, such as marine or not, agrees with the core nearly always; a copy, always."""
BLOCKED_PURITY = 0.7
"""A curve of beds that matches the core so well is someone's reading of it."""

_KEY_CURVES = 5
_SIDES: tuple[Literal["left", "right"], ...] = ("left", "right")
_MIX = np.uint64(0x9E3779B97F4A7C15)


def copied_rows(samples: Samples) -> tuple[Bools, list[Finding]]:
    """The scored rows that repeat another well's, and so must be neither trained nor scored on.

    The well that is more nearly all copies loses them; a blind well never does.
    """
    source = np.full(len(samples), -1)
    # A row held three times may need two rounds.
    while len(losses := _losses(samples, np.flatnonzero(samples.scored & (source < 0)))):
        source[losses[:, 0]] = samples.well_of[losses[:, 1]]
    copies = source >= 0
    return copies, [_finding(samples, w, source) for w in np.unique(samples.well_of[copies])]


def _losses(samples: Samples, rows: Ints) -> Ints:
    """Pairs of a row to drop and the row that it copies."""
    wells = samples.well_of[rows]
    if len(rows) < RUN or wells[0] == wells[-1]:
        return np.empty((0, 2), int)
    x = samples.x[rows]
    pairs = np.concatenate([_equal_rows(x, wells), _equal_runs(x, wells), _near_runs(x, wells)])
    sizes = np.bincount(wells, minlength=len(samples.wells))
    copies = np.bincount(wells[np.unique(pairs)], minlength=len(sizes))
    share = copies / np.maximum(sizes, 1)
    rank = np.argsort(np.lexsort((share, ~samples.blind)))
    pairs = np.where((rank[wells[pairs[:, :1]]] > rank[wells[pairs[:, 1:]]]), pairs, pairs[:, ::-1])
    loses = (copies >= LEAST_COPIES) & (share >= LEAST_COPIED_SHARE)
    proven = loses[wells[pairs]].any(axis=1) & ~samples.blind[wells[pairs[:, 0]]]
    return rows[pairs[proven]]


def _equal_rows(x: Floats, wells: Ints) -> Ints:
    """Pairs of rows that agree in most curves, on values too rare for that to be chance."""
    ordered = np.sort(x.T)
    pairs = np.concatenate([_sharing(key, rows, wells) for key, rows in _keys(x, ordered)])
    one, other = x[pairs[:, 0]], x[pairs[:, 1]]
    equal = one == other
    most = 2 * equal.sum(axis=1) > np.isfinite(one + other).sum(axis=1)
    pairs, one, equal = pairs[most], one[most], equal[most]
    surprise = np.zeros(len(pairs))
    for column, values, agrees in zip(ordered, one.T, equal.T, strict=True):
        held = values[agrees]
        count = np.searchsorted(column, held, "right") - np.searchsorted(column, held)
        surprise[agrees] += np.log(np.isfinite(column).sum() / count)
    return pairs[surprise > np.log(len(x) ** 2 / CHANCE)]


def _keys(x: Floats, ordered: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Keys on which a copy is likely to agree, each with the rows that have it."""
    yield _hashed(x), np.arange(len(x))
    distinct = (np.diff(ordered) > 0).sum(axis=1)
    for two in combinations(np.argsort(-distinct)[:_KEY_CURVES], 2):
        rows = np.flatnonzero(np.isfinite(x[:, two[0]] + x[:, two[1]]))
        yield _hashed(x[:, two])[rows], rows


def _equal_runs(x: Floats, wells: Ints) -> Ints:
    """Pairs of rows within stretches that are the same in two wells, and far from flat."""
    key = _hashed(x)
    count = len(x) - RUN + 1
    run, changes = key[:count].copy(), np.zeros(count, np.int8)
    for k in range(1, RUN):
        run = run * _MIX + key[k : k + count]
        changes += key[k : k + count] != key[k - 1 : k - 1 + count]
    starts = np.flatnonzero((changes >= 0.75 * RUN) & (wells[:count] == wells[RUN - 1 :]))
    pairs = _sharing(run[starts], starts, wells)
    return (pairs[:, None] + np.arange(RUN)[:, None]).reshape(-1, 2)


def _near_runs(x: Floats, wells: Ints) -> Ints:
    """Pairs of rows that are the same in two wells but for rounding."""
    pairs, seen = [np.empty((0, 2), int)], set()
    for one, other in _same_wiggles(x, wells):
        if (line := (wells[one], wells[other], other - one)) in seen:
            continue
        seen.add(line)
        slack = 3 * np.abs(x[one : one + WIGGLE] - x[other : other + WIGGLE]).max(axis=0)
        both = np.array([one, other])
        first, end = (np.searchsorted(wells, wells[both], side) - both for side in _SIDES)
        rows = np.arange(first.max(), end.min())
        gap = np.abs(x[one + rows] - x[other + rows])
        pairs.append(
            rows[~(gap > slack).any(axis=1) & (gap <= slack).any(axis=1), None] + [one, other]
        )
    return np.concatenate(pairs)


def _same_wiggles(x: Floats, wells: Ints) -> Ints:
    """Pairs of rows from which the finest curve turns alike, and most curves nearly agree."""
    if (count := len(x) - WIGGLE) < 1:
        return np.empty((0, 2), int)
    change = np.diff(x, axis=0)
    rises = change[:, (np.abs(change) > 0).sum(axis=0).argmax()] > 0
    key, turns = np.zeros(count, np.int64), np.zeros(count, np.int8)
    for k in range(WIGGLE - 1):
        key = 2 * key + rises[k : k + count]
        turns += rises[k : k + count] != rises[k + 1 : k + 1 + count]
    starts = np.flatnonzero((turns >= LEAST_TURNS) & (wells[:count] == wells[WIGGLE:]))
    pairs = _sharing(key[starts], starts, wells)
    agreeing, held = np.zeros((2, len(pairs)), int)
    for column in x.T:
        one, other = (column[pairs[:, [k]] + np.arange(WIGGLE)] for k in (0, 1))
        agreeing += np.sqrt(np.mean((one - other) ** 2, axis=1)) < ROUNDING * one.std(axis=1)
        held += (one.std(axis=1) > 0) & (other.std(axis=1) > 0)
    return pairs[(2 * agreeing > held) & (agreeing > 1)]


def _hashed(x: Floats) -> Ints:
    key = np.zeros(len(x), np.uint64)
    for column in x.T:
        bits = np.where(np.isnan(column), np.inf, column).astype(np.float32).view(np.uint32)
        key = (key + bits) * _MIX
        key ^= key >> np.uint64(29)
    return key


def _sharing(key: Ints, rows: Ints, wells: Ints) -> Ints:
    """Pairs of rows in different wells that have one key."""
    order = np.argsort(key)
    same = np.flatnonzero(np.diff(key[order]) == 0)
    pairs = np.stack([rows[order[same]], rows[order[same + 1]]], axis=1)
    return pairs[wells[pairs[:, 0]] != wells[pairs[:, 1]]]


def _finding(samples: Samples, well: int, source: Ints) -> Finding:
    rows, name = samples.rows(well), samples.wells[well]
    copies = source[rows] >= 0
    others = ", ".join(samples.wells[w] for w in np.unique(source[rows][copies]))
    depth = samples.depth[rows][copies]
    return Finding(
        kind="copied_rows",
        well=name,
        top=depth[0],
        base=depth[-1],
        message=f"{copies.sum():,} of the {samples.scored[rows].sum():,} cored samples of {name} "
        f"repeat samples of {others}. They are left out of training and scoring, as they would "
        "flatter the blind test.",
    )


def gives_away_label(values: Floats, core: Ints) -> bool:
    """Whether a curve is the core facies under other codes, whole, split or lumped."""
    both = np.isfinite(values) & (core >= 0)
    _, code, held = np.unique(values[both], return_inverse=True, return_counts=True)
    # Resampling leaves odd values at the contacts of a copy; a log has nothing but odd values.
    common = np.argsort(-held)[: 2 * limits.FACIES]
    common = common[held[common] >= max(5, both.sum() / 1000)]
    if len(common) < 2 or held[common].sum() < 0.9 * both.sum():
        return False
    table = _counts(code, core[both])[common]
    if _purity(table) >= PURITY and len(common) <= 3 * (core.max() + 1):
        return True
    return _purity(table.T) >= (PURITY if len(common) > 2 else TWO_VALUED_PURITY)


def follows_label(values: Floats, core: Ints, wells: Ints) -> bool:
    """Whether one curve tells the facies as no measurement does: a noisy, shifted or blurred copy
    of the core, or one that each well codes in its own way."""
    both = np.isfinite(values) & (core >= 0)
    values, core, wells = values[both], core[both], wells[both]
    if len(values) < 100:
        return False
    first = np.r_[True, np.diff(values) != 0]
    if first.mean() > 0.5:
        levels = np.linspace(0, 1, min(len(values) // 10, 200))
        table = _counts(np.searchsorted(np.quantile(values, levels), values), core)
        return _purity(table) >= (PURITY if len(np.unique(core)) > 2 else 0.98)
    code = np.unique(values, return_inverse=True)[1]
    code = np.unique(code * (wells.max() + 1) + wells, return_inverse=True)[1]
    # A value that one bed alone has would match that bed's facies whatever it measured.
    again = np.bincount(code, first)[code] > 1
    guessed = _counts(wells, core).max(axis=1)
    right = _counts(code[again], core[again]).max(axis=1).sum() if again.any() else 0
    return bool(right - guessed.sum() >= BLOCKED_PURITY * max(len(core) - guessed.sum(), 1))


def _counts(code: Ints, core: Ints) -> Ints:
    shape = code.max() + 1, int(core.max()) + 1
    return np.bincount(code * shape[1] + core, minlength=shape[0] * shape[1]).reshape(shape)


def _purity(table: Ints) -> float:
    """Guttman's lambda: the share of wrong guesses at the column that knowing the row mends."""
    guessed = table.sum(axis=0).max()
    return float((table.max(axis=1).sum() - guessed) / max(table.sum() - guessed, 1))
