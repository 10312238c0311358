"""Which curves are the inputs. By default they are logs: never depth, position or the label."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from faciesqc.base import limits
from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.base.errors import InputError
from faciesqc.checks.leaks import follows_label, gives_away_label
from faciesqc.study.inputs import Inputs, input_values
from faciesqc.wells.derived import curve_in_units
from faciesqc.wells.families import Aliases, families, family_of
from faciesqc.wells.field import Field
from faciesqc.wells.findings import Finding
from faciesqc.wells.well import Well

LEAST_COVERAGE = 0.4
"""The share of the cored samples that a curve must cover to be an input by default."""

_NO_LOG = re.compile(
    r"(?i)facies|lith(?!o.?dens)|confiden|^core|^p_|out_of_range|^zone|dept|^(top|base|bottom)\b"
    r"|^unnamed|coord|easting|northing|tvd|utm|^[xyz][_ ]|[_ ][xyz]$"
)


def available_curves(field: Field, aliases: Aliases = ()) -> list[str]:
    """Every curve that could be an input, once per family of logs, by its commonest name."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    labels = {name.casefold() for name in field.facies_curves}
    for well in field.wells:
        for curve in well.curves:
            if not curve.is_text and curve.name.casefold() not in labels:
                family = family_of(curve.name, aliases)
                key = family.name if family and family.unit else curve.name.upper()
                spellings[key][curve.name] += 1
    names = {key: _usual_name(key, used, aliases) for key, used in spellings.items()}
    if "NPHI" in names and names.keys() & {"RHOB", "DPHI"}:
        names.setdefault("RHOMAA", "RHOMAA")
        if "PEF" in names:
            names.setdefault("UMAA", "UMAA")
    order = {key: rank for rank, key in enumerate(families())}
    return [names[key] for key in sorted(names, key=lambda key: order.get(key, len(order)))]


def _usual_name(key: str, used: Counter[str], aliases: Aliases) -> str:
    # A well that has two of a family would give the one named here, so name the preferred one.
    return next(iter(used)) if len(used) == 1 or not family_of(key, aliases) else key


def default_curves(
    field: Field, core: Mapping[Well, Ints], aliases: Aliases, normalise: Sequence[str] = ()
) -> tuple[list[str], list[Finding]]:
    """The logs that cover the core, and why each other candidate was left out."""
    chosen, reasons = [], {}
    normalised = {name.casefold() for name in normalise}
    for name in available_curves(field, aliases):
        family = family_of(name, aliases)
        if family and family.role == "derived" and not any(well.curve(name) for well in core):
            continue
        reason: str | None
        if family and family.role in ("hole", "position"):
            reason = "it measures the hole or the position, and not the rock"
        elif family and family.role == "relative" and name.casefold() not in normalised:
            reason = "it has no fixed baseline and is not normalised"
        else:
            reason = _why_not(name, core, aliases)
        if reason:
            reasons[name] = reason
        else:
            chosen.append(name)
    # Only beside known logs is a curve too good to be true: alone, it may be all there is.
    if any(family_of(name, aliases) for name in chosen):
        for name in [n for n in chosen if not family_of(n, aliases) and _follows_core(n, core)]:
            chosen.remove(name)
            reasons[name] = "it follows the core more closely than a log can"
    return chosen[: limits.INPUT_CURVES], _unused_findings(reasons)


def _unused_findings(reasons: Mapping[str, str]) -> list[Finding]:
    """One note for each reason."""
    curves = defaultdict(list)
    for name, reason in reasons.items():
        curves[reason].append(name)
    return [
        Finding(
            kind="unused_curve",
            level="note",
            curve=names[0] if len(names) == 1 else None,
            message=f"Not an input by default, as {reason}: {', '.join(names)}.",
        )
        for reason, names in curves.items()
    ]


def _why_not(name: str, core: Mapping[Well, Ints], aliases: Aliases) -> str | None:
    plain = Inputs(curves=(name,), aliases=aliases)
    values = {well: input_values(well, name, plain) for well in core}
    pooled, codes = np.concatenate([*values.values()]), np.concatenate([*core.values()])
    cored = codes >= 0 if (codes >= 0).any() else np.ones(len(codes), bool)
    present = np.isfinite(pooled)
    if present[cored].mean() < LEAST_COVERAGE:
        return f"it covers under {LEAST_COVERAGE:.0%} of the core"
    if all(_is_constant(column) for column in values.values()):
        return "it is constant in each well"
    if gives_away_label(pooled, codes):
        return "it gives away the facies"
    if family_of(name, aliases):
        return None
    if _NO_LOG.search(name):
        return "its name says that it is no log"
    if all(_follows_depth(column) for column in values.values()):
        return "it follows the depth"
    if _ends_with_core(present, cored):
        return "it is known only where there is core"
    return None


def _follows_core(name: str, core: Mapping[Well, Ints]) -> bool:
    values = [input_values(well, name, Inputs(curves=(name,))) for well in core]
    wells = np.repeat(np.arange(len(values)), [*map(len, values)])
    return follows_label(np.concatenate(values), np.concatenate([*core.values()]), wells)


def _is_constant(values: Floats) -> bool:
    readings = values[np.isfinite(values)]
    return not len(readings) or bool(readings.min() == readings.max())


def _follows_depth(values: Floats) -> bool:
    """Depths and a well's path move one way for long stretches; a log turns all the time."""
    rows = np.flatnonzero(np.isfinite(values))
    change = np.diff(values[rows])
    direction = np.sign(change[change != 0])
    turns = np.count_nonzero(np.diff(direction))
    steady = turns == 0 or turns < len(direction) / 200
    return bool(steady or abs(np.corrcoef(rows, values[rows])[0, 1]) > 0.99)


def _ends_with_core(present: Bools, cored: Bools) -> bool:
    return bool((~cored).mean() > 0.1 and (present & ~cored).sum() < 0.002 * present.sum())


def named_curves(
    names: Sequence[str], field: Field, core: Mapping[Well, Ints], aliases: Aliases
) -> tuple[list[str], list[Finding]]:
    """The user's own choice, checked."""
    chosen = list({name.casefold(): name for name in names}.values())
    if len(chosen) > limits.INPUT_CURVES:
        raise InputError(f"{len(chosen)} inputs were chosen; the limit is {limits.INPUT_CURVES}.")
    findings = []
    for name in chosen:
        if name.casefold() in (label.casefold() for label in field.facies_curves):
            raise InputError(f"{name} holds the core facies, so it cannot be an input as well.")
        if not any(curve_in_units(well, name, aliases) for well in field.wells):
            known = ", ".join(available_curves(field, aliases))
            raise InputError(f"No well has numbers for the curve {name}. Choose from: {known}.")
        plain = Inputs(curves=(name,), aliases=aliases)
        pooled = np.concatenate([input_values(well, name, plain) for well in core])
        if gives_away_label(pooled, np.concatenate([*core.values()])):
            message = (
                f"{name} gives away the facies, so the scores say nothing about an uncored well. "
                "Take it out of the inputs."
            )
            findings.append(Finding(kind="label_leak", curve=name, message=message))
    return chosen, findings
