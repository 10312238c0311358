"""The first stage: from a field and its preparation to the samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from faciesqc.base import limits
from faciesqc.base.arrays import Bools, Ints
from faciesqc.base.errors import InputError
from faciesqc.base.lazy import cached_property
from faciesqc.base.progress import report
from faciesqc.checks.leaks import copied_rows
from faciesqc.checks.out_of_range import Reference, alien_curves, reference_of
from faciesqc.study.core import edited_core, in_use, unused_intervals
from faciesqc.study.curve_choice import default_curves, named_curves
from faciesqc.study.facies_names import no_core_codes, with_known_facies
from faciesqc.study.inputs import Inputs, plan_inputs, step_in_metres, uncored_samples, withheld
from faciesqc.study.preparation import Preparation
from faciesqc.wells.families import family_of, find_curve, harmonised, runs_of, says_log10
from faciesqc.wells.field import Field
from faciesqc.wells.findings import Finding
from faciesqc.wells.legend import natural_order
from faciesqc.wells.names import match_name
from faciesqc.wells.picks import Picks
from faciesqc.wells.samples import Samples
from faciesqc.wells.well import Well


@dataclass(frozen=True, eq=False)
class Prepared:
    """A field as a preparation leaves it."""

    field: Field
    preparation: Preparation  # with wells and facies spelt as the field spells them
    wells: tuple[Well, ...]  # those not excluded, in the order of `samples`
    inputs: Inputs
    measured: Samples  # before any curve is withheld for being in a wrong unit
    alien: Bools  # (wells, curves): which those are
    findings: tuple[Finding, ...]

    @cached_property
    def samples(self) -> Samples:
        return withheld(self.measured, self.alien)

    @cached_property
    def reference(self) -> Reference:
        return reference_of(self.measured)

    @cached_property
    def core(self) -> Mapping[str, Picks]:
        """After edits and lumps, without ignored facies."""
        return edited_core(self.field, self.preparation)[0]

    @cached_property
    def ignored(self) -> frozenset[str]:
        """The facies that the user ignores, and the labels that mean no core."""
        gaps = no_core_codes(self.field, self.preparation)
        return frozenset((*self.preparation.ignore_facies, *gaps))

    @cached_property
    def why_not(self) -> Mapping[str, str]:
        """For each curve that is no input by default, the reason that its finding gives."""
        notes = (f.message.partition(": ") for f in self.findings if f.kind == "unused_curve")
        return {name: f"{why}." for why, _, names in notes for name in names[:-1].split(", ")}

    def using(self, code: str, used: bool) -> Preparation:
        """The preparation with one facies in use, or ignored."""
        plain = self.preparation.but(
            ignore_facies=[name for name in self.preparation.ignore_facies if name != code],
            keep_facies=[name for name in self.preparation.keep_facies if name != code],
        )
        if used == (code not in no_core_codes(self.field, plain)):
            return plain
        key = "keep_facies" if used else "ignore_facies"
        return plain.but(**{key: (*getattr(plain, key), code)})

    @cached_property
    def unused(self) -> Mapping[str, list[tuple[float, float]]]:
        """Each well's bad hole, exclusions, and whatever is outside the zones in use."""
        return {
            well.name: unused_intervals(well, self.tops.get(well.name), self.preparation)
            for well in self.wells
        }

    @cached_property
    def tops(self) -> Mapping[str, Picks]:
        return {picks.well: picks for picks in self.field.tops}


def prepare(field: Field, preparation: Preparation) -> Prepared:
    report("Preparing the samples", 0.0)
    preparation = with_known_facies(_with_known_names(preparation, field), field)
    wells = tuple(well for well in field.wells if well.name not in preparation.exclude_wells)
    if field.wells and not wells:
        raise InputError("Every well is excluded. Keep at least one.")
    core, findings = edited_core(field, preparation)
    tops = {picks.well: picks for picks in field.tops}
    used = {well: in_use(well, tops.get(well.name), preparation) for well in wells}
    labels = sorted({label for picks in core.values() for label in picks.label}, key=natural_order)
    if len(labels) > limits.FACIES:
        raise InputError(
            f"The picks have {len(labels)} different facies, such as {', '.join(labels[:3])}; the "
            f"limit is {limits.FACIES}. Choose the column that holds the facies, or lump some."
        )
    codes = {well: _codes(well, core.get(well.name), labels, used[well]) for well in wells}

    # A blind well has no say in anything that the model is built from.
    open_wells = [well for well in wells if well.name not in preparation.blind] or list(wells)
    teachers = [well for well in open_wells if (codes[well] >= 0).any()] or open_wells
    inputs, unused_curves = _inputs(field, preparation, {well: codes[well] for well in teachers})
    step = float(np.median([step_in_metres(well) for well in teachers] or [1.0]))
    samples = replace(
        uncored_samples(wells, field.tops, inputs, step),
        facies=tuple(labels),
        core=np.concatenate([np.empty(0, np.int16), *codes.values()]),
        blind=np.array([well.name in preparation.blind for well in wells], bool),
    )
    copies, copied = copied_rows(samples)
    measured = _with_core_on(samples, samples.scored & ~copies)
    findings += [*unused_curves, *copied, *unit_findings(wells, inputs)]
    findings += [
        Finding(kind="unused_facies", message=f"No log sample in use has the facies {label}.")
        for label in labels
        if label not in measured.facies
    ]
    return Prepared(
        field=field,
        preparation=preparation,
        wells=wells,
        inputs=inputs,
        measured=measured,
        alien=alien_curves(reference_of(measured), measured),
        findings=tuple(findings),
    )


def _with_known_names(preparation: Preparation, field: Field) -> Preparation:
    """A misspelt blind well would be trained on, so every name must match."""
    names = [well.name for well in field.wells]

    def known(name: str) -> str:
        if found := name if name in names else match_name(name, names):
            return found
        raise InputError(f"There is no well {name}. The wells are {', '.join(names) or 'none'}.")

    zones = {zone.casefold(): zone for picks in field.tops for zone in picks.label}
    if missing := [zone for zone in preparation.zones if zone.casefold() not in zones]:
        listed = ", ".join(zones.values())
        mend = f"The zones are {listed}." if zones else "Load a tops file."
        raise InputError(f"There is no zone {missing[0]}. {mend}")
    if preparation.zone_input and not zones:
        raise InputError("The zone cannot be an input, as no well has tops. Load a tops file.")
    return preparation.but(
        exclude_wells=[*map(known, preparation.exclude_wells)],
        blind=[*map(known, preparation.blind)],
        zones=[zones[zone.casefold()] for zone in preparation.zones],
        **{
            key: [
                step.but(well=known(step.well)) if step.well else step
                for step in getattr(preparation, key)
            ]
            for key in ("core_edits", "ranges", "exclusions")
        },
    )


def _codes(well: Well, picks: Picks | None, labels: Sequence[str], used: Bools) -> Ints:
    codes = picks.codes_at(well.depth, labels) if picks else np.full(len(used), -1, np.int16)
    codes[~used] = -1
    return codes


def _inputs(
    field: Field, preparation: Preparation, core: Mapping[Well, Ints]
) -> tuple[Inputs, list[Finding]]:
    aliases = preparation.aliases
    if not core:
        return Inputs(curves=()), []
    if preparation.curves is None:
        curves, findings = default_curves(field, core, aliases, preparation.normalise)
    else:
        curves, findings = named_curves(preparation.curves, field, core, aliases)
    spelt = {name.casefold(): name for name in curves}
    if strays := [name for name in preparation.normalise if name.casefold() not in spelt]:
        raise InputError(
            f"{strays[0]} cannot be normalised, as it is not among the inputs: {', '.join(curves)}."
        )
    normalise = [spelt[name.casefold()] for name in preparation.normalise]
    teaching = {well.name for well in core}
    tops = [picks for picks in field.tops if preparation.zone_input and picks.well in teaching]
    return plan_inputs(curves, aliases, normalise, list(core), tops), findings


def _with_core_on(samples: Samples, rows: Bools) -> Samples:
    """With core on those rows only, and only the facies that are left."""
    present = np.unique(samples.core[rows])
    place = np.full(len(samples.facies) + 1, -1, np.int16)
    place[present] = np.arange(len(present))
    core = place[np.where(rows, samples.core, -1)]
    return replace(samples, facies=tuple(samples.facies[k] for k in present), core=core)


def unit_findings(wells: Sequence[Well], inputs: Inputs) -> list[Finding]:
    """Where an input's values disagreed with its stated unit, or came from several curves."""
    found = []
    for name in inputs.curves:
        family = family_of(name, inputs.aliases)
        curves = {w: curve for w in wells if (curve := find_curve(w, name, inputs.aliases))}
        notes = {w: note for w, curve in curves.items() if (note := harmonised(curve, family)[1])}
        for well, curve in curves.items():
            at = partial(Finding, well=well.name, curve=name)
            if well in notes:
                # A well that alone belies its own header is to be distrusted, even once converted.
                stated = curve.unit.strip("_:- ") or says_log10(curve.name)
                kind = "out_of_range" if stated and 2 * len(notes) <= len(curves) else "unit"
                found.append(at(kind=kind, message=f"In {well.name}, {notes[well]}"))
            if runs := " and ".join(run.name for run, _ in runs_of(well, curve, inputs.aliases)):
                note = f"In {well.name}, {runs} is used beyond the ends of {curve.name}."
                found.append(at(kind="spliced", level="note", message=note))
    return found
