"""What should be known about the inputs and the core before anything is trained on them."""

from collections.abc import Iterable, Iterator

import numpy as np

from faciesqc.checks.audit_logs import listed, log_findings, offset_findings
from faciesqc.wells.families import Aliases
from faciesqc.wells.field import Field
from faciesqc.wells.findings import Finding
from faciesqc.wells.legend import Legend
from faciesqc.wells.samples import Samples

BULK = 0.95
"""A facies rests on the wells that hold this share of it."""
THIN_SHARE = 0.1
"""With this share of the beds thinner than the step, the note becomes a warning."""
MOST_ALIKE = {"warning": 10, "note": 2}
"""How many findings of one kind of fault in the logs are told."""


def audit(field: Field, samples: Samples, legend: Legend, aliases: Aliases = ()) -> list[Finding]:
    """Warnings first. `legend` follows `samples.facies`."""
    wells = {well.name: well for well in field.wells}
    findings = [*_narrow_facies(samples, legend), *_thin_beds(field, samples)]
    findings += [*offset_findings(samples, aliases), *_absent_curves(samples)]
    findings += _folded(
        finding
        for index, name in enumerate(samples.wells)
        for finding in log_findings(wells[name], samples, index, aliases)
    )
    return sorted(findings, key=lambda finding: finding.level != "warning")


def _folded(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Where many wells have one fault, the longest few are told, and the other wells are named."""
    alike: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        alike.setdefault((finding.kind, finding.level), []).append(finding)
    for (kind, level), found in alike.items():
        # A wrong unit is never left to a list of names.
        most = len(found) if kind == "out_of_range" else MOST_ALIKE[level]
        found.sort(key=lambda finding: (finding.top or 0) - (finding.base or 0))
        yield from found[: most - 1]
        if rest := found[most - 1 :]:
            others = dict.fromkeys(f.well or "" for f in rest if f.well != rest[0].well)
            more = f" Shorter stretches are in {listed(others)}." if others else ""
            yield rest[0].but(message=rest[0].message + more)


def _absent_curves(samples: Samples) -> Iterator[Finding]:
    wells = np.array(samples.wells, object)
    held = [np.isfinite(samples.x[samples.rows(w)]).any(axis=0) for w in range(len(wells))]
    lacking: dict[tuple[str, ...], list[str]] = {}
    for curve, has in zip(samples.curves, np.transpose(held), strict=False):
        if not has.all():
            lacking.setdefault(tuple(wells[~has]), []).append(curve)
    for names, curves in lacking.items():
        yield Finding(
            kind="absent_curve",
            well=names[0],
            curve=curves[0],
            message=f"{listed(names)} {'has' if len(names) == 1 else 'have'} no usable "
            f"{listed(curves)}. The prediction there rests on the other inputs.",
        )


def _narrow_facies(samples: Samples, legend: Legend) -> Iterator[Finding]:
    rows = np.flatnonzero(samples.taught)
    core, wells = samples.core[rows], samples.well_of[rows]
    teachers = len(np.unique(wells))
    for k, entry in enumerate(legend):
        held = np.bincount(wells[core == k], minlength=len(samples.wells))
        order = np.argsort(-held, kind="stable")
        needed = int(np.searchsorted(held[order].cumsum(), BULK * held.sum())) + 1
        if not held.any() or needed > 2 or needed >= teachers:
            continue
        depth = samples.depth[rows[(core == k) & (wells == order[0])]]
        share = f"{held[order[:needed]].sum():,}" if held[order[needed:]].any() else "all"
        names = " and ".join(samples.wells[w] for w in order[:needed])
        yield Finding(
            kind="rare_facies",
            well=samples.wells[order[0]],
            top=depth[0],
            base=depth[-1],
            message=f"Facies {entry.name or entry.code} has {share} of its "
            f"{held.sum():,} samples in well{'s' * int(needed > 1)} {names}. A blind test has "
            "little to learn it from: lump it, or add core.",
        )


def _thin_beds(field: Field, samples: Samples) -> Iterator[Finding]:
    steps = {well.name: well.step for well in field.wells if well.name in samples.wells}
    beds = [picks.merged() for picks in field.core if picks.well in steps]
    # A bed one sample thick comes out a hair under the step where depths were rounded.
    thin = [picks.take(picks.base - picks.top < 0.9 * steps[picks.well]) for picks in beds]
    if count := sum(map(len, thin)):
        worst, total = max(thin, key=len), sum(map(len, beds))
        yield Finding(
            kind="thin_beds",
            level="warning" if count >= THIN_SHARE * total else "note",
            well=worst.well,
            top=worst.top[0],
            base=worst.base[-1],
            message=f"Beds thinner than the log step: {count:,} of the core's {total:,}, with "
            f"{len(worst):,} in {worst.well}. The logs cannot resolve them.",
        )
