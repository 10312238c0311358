"""The audit of the inputs. Each fault is told once for a well, and leads to its worst place."""

from collections.abc import Iterable, Iterator

import numpy as np

from faciesqc.base.arrays import Bools, Floats, runs
from faciesqc.wells.derived import curve_in_units
from faciesqc.wells.families import Aliases, family_of, is_logarithmic
from faciesqc.wells.findings import Finding
from faciesqc.wells.samples import Samples
from faciesqc.wells.well import Well

FLAT_METRES = 3.0
FLAT_SAMPLES = 15
GAP_METRES = 1.0
HARMFUL_SHARE = 0.02
"""A fault is a warning when it touches this share of the core or, with no core, of the well."""
WRONG_UNIT_SHARE = 0.2
"""With this share of a curve's readings impossible, the fault is not in the odd reading."""
MOST_NAMED = 8
OFFSET_SPREADS = 0.75
OFFSET_DEVIATIONS = 4.0
"""A well is far off when its median is both this many 10-90% spreads of a usual well, and this
many deviations of the wells' medians, from their middle."""

_LEAST_READINGS = 30


def listed(names: Iterable[str]) -> str:
    """As in "A, B and C". A long list ends with how many more there are."""
    *first, last = names
    if len(first) > MOST_NAMED:
        first, last = first[:MOST_NAMED], f"{len(first) + 1 - MOST_NAMED} more"
    return f"{', '.join(first)} and {last}" if first else last


def input_title(name: str) -> str:
    """For a message that quotes an input's values, as resistivity's are in log10."""
    return f"log10 {name}" if is_resistivity(name) and "log" not in name.lower() else name


def is_resistivity(name: str) -> bool:
    family = family_of(name)
    return bool(family and family.logarithmic)


def is_hole(name: str, aliases: Aliases = ()) -> bool:
    """A caliper is flat where the hole is good, and differs between wells with the bit."""
    family = family_of(name, aliases)
    return bool(family and family.role == "hole")


def log_findings(well: Well, samples: Samples, index: int, aliases: Aliases) -> Iterator[Finding]:
    """`well` is the one at `index` in the samples."""
    rows, step = samples.rows(index), samples.steps[index]
    columns = dict(zip(samples.curves, np.ascontiguousarray(samples.x[rows].T), strict=True))
    cored = samples.scored[rows]
    matters = cored if cored.any() else samples.logged[rows]
    impossible, flat, gaps = {}, {}, {}
    for name, values in columns.items():
        blanked, bounds = _impossible(well, name, aliases)
        share = blanked.sum() / max((blanked | np.isfinite(values)).sum(), 1)
        if share >= WRONG_UNIT_SHARE:
            message = (
                f"In {well.name}, {share:.0%} of the readings of {name} are outside what rock can "
                f"read ({bounds}), and were blanked. Check its unit and the file's null value."
            )
            yield Finding(kind="out_of_range", well=well.name, curve=name, message=message)
        else:
            impossible[name] = blanked
        if not is_hole(name, aliases):
            flat[name] = _flat(values, max(FLAT_SAMPLES, FLAT_METRES / step))
        gaps[name] = _gaps(np.isnan(values) & ~blanked, GAP_METRES / step)
    for kind, faults, words in (
        ("impossible_values", impossible, "are outside what rock can read, and were blanked"),
        ("flat_curve", flat, "do not change, as if stuck or filled"),
        ("gap", gaps, "are missing"),
    ):
        if faults := {name: at for name, at in faults.items() if at.any()}:
            yield _finding(well, matters, kind, faults, words)
    yield from _depth_gaps(well, GAP_METRES / step)


def _impossible(well: Well, name: str, aliases: Aliases) -> tuple[Bools, str]:
    family, curve = family_of(name, aliases), curve_in_units(well, name, aliases)
    if not (curve and family and family.possible) or (
        family.logarithmic and not is_logarithmic(curve, family)
    ):
        return np.zeros(len(well.depth), bool), ""
    low, high = family.possible
    words = f"{low:,.10g} to {high:,.10g} {family.unit}"
    return (curve.values < low) | (curve.values > high), words


def _flat(values: Floats, least: float) -> Bools:
    same = np.r_[False, values[1:] == values[:-1]]
    flat = _long(same, least - 1)
    flat[:-1] |= flat[1:]
    # A flag, a zone or a blocked log stays level by nature; elsewhere a real log keeps moving.
    rest = ~flat & np.isfinite(values)
    return flat if rest.sum() >= least and same[rest].mean() < 0.5 else np.zeros_like(flat)


def _gaps(missing: Bools, least: float) -> Bools:
    """Long stretches between the first reading and the last."""
    inside = missing.copy()
    inside[: missing.argmin()] = inside[len(missing) - missing[::-1].argmin() :] = False
    return _long(inside & ~missing.all(), least)


def _long(flags: Bools, least: float) -> Bools:
    first, last = runs(flags)
    kept = np.zeros(len(flags), bool)
    kept[flags] = np.repeat(last - first >= least, last - first)
    return kept


def _finding(
    well: Well, matters: Bools, kind: str, faults: dict[str, Bools], words: str
) -> Finding:
    at = np.logical_or.reduce([*faults.values()])
    first, last = runs(at)
    k = (last - first).argmax()
    top, base = well.depth[first[k]], well.depth[last[k] - 1]
    where = f"at {top:g}" if top == base else f"from {top:g} to {base:g}"
    where = f"{where} {well.depth_unit or ''}".strip()
    if len(first) > 1:
        where = f"at {at.sum():,} samples in {len(first):,} stretches, the longest {where}"
    return Finding(
        kind=kind,
        level="warning" if (at & matters).sum() > HARMFUL_SHARE * matters.sum() else "note",
        well=well.name,
        curve=max(faults, key=lambda name: faults[name][first[k] : last[k]].sum()),
        top=top,
        base=base,
        message=f"In {well.name}, readings of {listed(faults)} {words}: {where}.",
    )


def _depth_gaps(well: Well, least: float) -> Iterator[Finding]:
    """Depths that the files skip altogether."""
    spacing = np.where(well.joined[1:], 0, np.diff(well.depth))
    if count := np.count_nonzero(spacing > least * well.step):
        top, base = well.depth[spacing.argmax() :][:2]
        more = f", the longest of {count:,} gaps" if count > 1 else ""
        where = f"from {top:g} to {base:g} {well.depth_unit or ''}".strip()
        message = f"{well.name} has no samples {where}{more}."
        yield Finding(kind="gap", level="note", well=well.name, top=top, base=base, message=message)


def offset_findings(samples: Samples, aliases: Aliases) -> list[Finding]:
    """Wells whose curve is far from the others'. Core is compared with core, as it is like rock."""
    wells = range(len(samples.wells))
    cored = np.array(
        [samples.scored[samples.rows(w)].sum() >= _LEAST_READINGS for w in wells], bool
    )
    by_core = cored if cored.sum() >= 3 else np.zeros_like(cored)
    parts = (
        (samples.scored, by_core, "Over the core"),
        (samples.logged, ~by_core, "Over the well"),
    )
    return [
        finding
        for part in parts
        if part[1].any()
        for finding in _offsets(samples, *part)
        if not is_hole(finding.curve or "", aliases)
    ]


def _offsets(samples: Samples, within: Bools, judged: Bools, over: str) -> Iterator[Finding]:
    for c, curve in enumerate(samples.curves):
        profiles = {}
        for well in range(len(samples.wells)):
            values = samples.x[samples.rows(well), c][within[samples.rows(well)]]
            values = np.sort(values[np.isfinite(values)])
            if len(values) >= _LEAST_READINGS and np.count_nonzero(np.diff(values)) >= 20:
                profiles[well] = values[[len(values) * tenths // 10 for tenths in (1, 5, 9)]]
        if len(profiles) < 3:
            continue
        low, medians, high = np.array([*profiles.values()]).T
        usual = np.median(medians)
        off = np.abs(medians - usual)
        limit = max(OFFSET_SPREADS * np.median(high - low), OFFSET_DEVIATIONS * np.median(off))
        for well, median, far in zip(profiles, medians, off > limit, strict=True):
            if far and judged[well]:
                yield Finding(
                    kind="curve_offset",
                    well=samples.wells[well],
                    curve=curve,
                    message=f"{over}, {input_title(curve)} has a median of {median:.3g} in "
                    f"{samples.wells[well]} and of {usual:.3g} in a usual well. If the rock is "
                    "the same, normalise the curve.",
                )
