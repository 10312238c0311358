"""What should be known about the inputs and the core before anything is trained on them."""

from collections.abc import Iterator

import numpy as np

from faciesqc.checks.audit_logs import log_findings, offset_findings
from faciesqc.wells.families import Aliases
from faciesqc.wells.field import Field
from faciesqc.wells.findings import Finding
from faciesqc.wells.legend import Legend
from faciesqc.wells.samples import Samples

BULK = 0.95
"""A facies rests on the wells that hold this share of it."""
THIN_SHARE = 0.1
"""With this share of the beds thinner than the step, the note becomes a warning."""


def audit(field: Field, samples: Samples, legend: Legend, aliases: Aliases = ()) -> list[Finding]:
    """Warnings first. `legend` follows `samples.facies`."""
    wells = {well.name: well for well in field.wells}
    findings = [*_narrow_facies(samples, legend), *_thin_beds(field, samples)]
    findings += offset_findings(samples)
    for index, name in enumerate(samples.wells):
        findings += log_findings(wells[name], samples, index, aliases)
    return sorted(findings, key=lambda finding: finding.level != "warning")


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
        names = " and ".join(samples.wells[w] for w in order[:needed])
        yield Finding(
            kind="rare_facies",
            well=samples.wells[order[0]],
            top=depth[0],
            base=depth[-1],
            message=f"Facies {entry.name or entry.code} rests on {names}, with "
            f"{held[order[:needed]].sum():,} of its {held.sum():,} samples. A blind test has "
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
