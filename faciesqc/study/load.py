"""From files and folders to a field: wells merged, and picks matched to them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from faciesqc.base.errors import InputError
from faciesqc.base.progress import each
from faciesqc.formats.columns import role_of
from faciesqc.formats.contents import LoadedFile, Role
from faciesqc.formats.discrete import is_discrete, picks_of
from faciesqc.formats.options import NoDepths, ReadOptions
from faciesqc.formats.reading import LOG_SUFFIXES, TABLE_SUFFIXES, read_file
from faciesqc.formats.text import read_bytes
from faciesqc.study.label_curves import curves_of_labels, taken_from
from faciesqc.study.matching import matched_picks, same_spelling
from faciesqc.wells.families import family_of
from faciesqc.wells.field import Field, Source
from faciesqc.wells.findings import Finding
from faciesqc.wells.legend import label_key
from faciesqc.wells.merging import grouped, merged
from faciesqc.wells.well import Curve, Well

Paths = Iterable[str | Path]


def load(
    paths: Paths,
    *,
    picks: Paths = (),
    tops: Paths = (),
    legend: str | Path | None = None,
    options: ReadOptions | None = None,
    file_options: Mapping[Path, ReadOptions] | None = None,
    onto: Field | None = None,
) -> Field:
    """Read files and folders. Picks, tops and legends among `paths` are told by what they hold.

    `file_options` stand in for `options` in single files. With `onto`, that field is added to.
    """
    roles: tuple[tuple[Role | None, Paths], ...] = (
        ("picks", picks),
        ("tops", tops),
        ("legend", [legend] if legend else []),
        (None, paths),
    )
    wanted: dict[tuple[Path, bool], tuple[Path, Role | None, bool]] = {}
    for role, given in roles:
        for path, in_folder in files_among(given):
            # A table with a stated role is read once. A log file may be its own picks too.
            again = role is None and not (in_folder and path.suffix.lower() in TABLE_SUFFIXES)
            wanted.setdefault((path.resolve(), again), (path, role, in_folder))
    skipped: list[Finding] = []

    def read(entry: tuple[Path, Role | None, bool]) -> LoadedFile | None:
        path, role, in_folder = entry
        try:
            file = load_file(path, (file_options or {}).get(path, options or ReadOptions()), role)
            if in_folder and file.contents.wells and all(map(_is_survey, file.contents.wells)):
                raise NoDepths(f"{path} holds a well's path.", path, [], [])
            return file
        except InputError as error:
            # A stray table or one bad log does not stop a folder. Faulty core does.
            if in_folder and (isinstance(error, NoDepths) or path.suffix.lower() in LOG_SUFFIXES):
                stray = isinstance(error, NoDepths)
                cause = (
                    f"{path.name} holds no logs or picks that could be found."
                    if stray
                    else str(error)
                )
                level = "note" if stray else "warning"
                skipped.append(
                    Finding(kind="skipped_file", level=level, message=f"Left out: {cause}")
                )
                return None
            raise

    files = [file for file in each(read, list(wanted.values()), "Reading") if file]
    if skipped and not files:
        raise InputError(skipped[0].message.removeprefix("Left out: "))
    field = field_of(files, onto or Field())
    return replace(field, findings=(*sorted(skipped, key=str), *field.findings))


def _is_survey(well: Well) -> bool:
    found = [family_of(curve.name) for curve in well.curves]
    return all(family and family.name in ("POSITION", "RIG") for family in found)


def files_among(paths: Paths) -> list[tuple[Path, bool]]:
    """Each file, and whether it was found in a folder."""
    found = []
    for path in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        if not path.is_dir():
            found.append((path, False))
            continue
        inside = [file for file in sorted(path.rglob("*")) if _is_input(file, path)]
        if not inside:
            raise InputError(
                f"{path} holds no LAS, DLIS, CSV or Excel file. Choose another folder."
            )
        found += [(file, True) for file in inside]
    return found


def _is_input(file: Path, folder: Path) -> bool:
    """Not hidden, no spreadsheet's lock, and not a result of ours from an earlier run."""
    parts = file.relative_to(folder).parts
    known = file.suffix.lower() in LOG_SUFFIXES + TABLE_SUFFIXES and file.is_file()
    ours = file.name == "predictions.csv" or (
        parts[-2:-1] == ("las",)
        and (file.parents[1] / "predictions.csv").exists()
        and known
        and b"\nFACIES_PRED." in read_bytes(file)
    )
    stray = file.suffix.lower() == ".txt" and file.stem.lower() in ("readme", "license", "licence")
    return known and not (ours or stray or any(part.startswith((".", "~$")) for part in parts))


def load_file(path: Path, options: ReadOptions, role: Role | None = None) -> LoadedFile:
    raw = read_bytes(path)
    contents = read_file(raw, path, options, role)
    if role in ("picks", "tops"):
        contents.lists = [replace(listed, is_core=role == "picks") for listed in contents.lists]
    elif contents.wells:
        role = "logs"
    else:
        role = "picks" if any(listed.is_core for listed in contents.lists) else "tops"
    if options.well:
        contents.wells = [replace(well, name=well.name or options.well) for well in contents.wells]
    source = Source.of(path, role if contents.wells or contents.lists else "legend", raw)
    return LoadedFile(source, contents, options)


def field_of(files: Sequence[LoadedFile], onto: Field) -> Field:
    findings = [
        Finding(
            kind="repair",
            level="note",
            well=file.contents.wells[0].name or None if len(file.contents.wells) == 1 else None,
            message=f"{Path(file.source.path).name}: {note}",
        )
        for file in files
        for note in file.contents.notes
    ]
    lists = [listed for file in files for listed in file.contents.lists]
    parts, own, label_curves = curves_of_labels(files, lists, findings)
    wells, home = _wells(onto.wells, parts, findings)
    curves = [replace(x, picks=replace(x.picks, well=home[part])) for part, x in own]
    legend = (*onto.legend, *(entry for file in files for entry in file.contents.legend))
    core, tops = onto.core, onto.tops
    # Picks are exact where a curve of them is only sampled, so they come last and win.
    for listed in (curves, lists):
        core = matched_picks([x for x in listed if x.is_core], wells, core, findings)
        tops = matched_picks([x for x in listed if not x.is_core], wells, tops, findings)
    core = same_spelling(core, findings)
    codes = {label_key(label): label for picks in core for label in picks.label}
    return Field(
        wells=wells,
        core=core,
        tops=same_spelling(tops, findings),
        legend=tuple(
            entry.but(code=codes.get(label_key(entry.code), entry.code)) for entry in legend
        ),
        facies_curves=tuple(dict.fromkeys([*onto.facies_curves, *label_curves])),
        sources=tuple({s.path: s for s in (*onto.sources, *(f.source for f in files))}.values()),
        findings=tuple(dict.fromkeys([*onto.findings, *findings])),
    )


def facies_curve_candidates(field: Field) -> list[str]:
    """The curves that hold a few codes or words in every well, those that say facies first."""
    found: dict[str, list[Curve]] = {}
    for well in field.wells:
        for curve in well.curves:
            if not family_of(curve.name):
                found.setdefault(curve.name.casefold(), []).append(curve)
    names = [
        curves[0].name
        for curves in found.values()
        if all(map(is_discrete, curves)) and any(pd.notna(c.values).any() for c in curves)
    ]
    return sorted(names, key=lambda name: role_of(name) != "facies")


def with_facies_curve(field: Field, name: str) -> Field:
    """With that curve as the core. Wells that have no labels in it keep their picks."""
    curves = {well: curve for well in field.wells if (curve := well.curve(name))}
    if not curves:
        known = ", ".join(facies_curve_candidates(field)) or "none"
        raise InputError(f"No well has the curve {name}. Those that could hold facies: {known}.")
    own = [picks_of(well, curve, True, []).picks for well, curve in curves.items()]
    core = {picks.well: picks for picks in (*field.core, *own) if picks}
    findings = [f for f in field.findings if f.kind not in ("facies_curve", "unmatched_curve")]
    findings.append(taken_from([name]))
    return replace(
        field,
        core=same_spelling([core[w.name] for w in field.wells if w.name in core], findings),
        facies_curves=tuple(dict.fromkeys([*field.facies_curves, name])),
        findings=tuple(findings),
    )


def _wells(
    before: Sequence[Well], parts: Sequence[Well], findings: list[Finding]
) -> tuple[tuple[Well, ...], dict[Well, str]]:
    """Each well under a name of its own, and the name that each part went to."""
    groups = grouped([*before, *parts])
    names = [group[0].name or group[0].sources[0].rpartition(".")[0] or "Well" for group in groups]
    shared = Counter(names)
    taken = {well.name.casefold() for well in before}
    wells = []
    home: dict[Well, str] = {}
    for group, name in zip(groups, names, strict=True):
        well = merged(group)
        if group[0] not in before:
            if shared[name] > 1:
                stem = base = f"{name} ({well.sources[0].rpartition('.')[0]})"
                count = 1
                while stem.casefold() in taken:
                    stem = f"{base} {(count := count + 1)}"
                message = (
                    f"Several wells are called {name}, and nothing shows them to be one. The one "
                    f"in {well.sources[0]} is now {stem}."
                )
                findings.append(Finding(kind="shared_name", well=stem, message=message))
                name = stem
            taken.add(name.casefold())
        if len(well.sources) > 1 and len(group) > 1:
            message = f"{name} was merged onto one depth grid from {', '.join(well.sources)}."
            findings.append(Finding(kind="merged", level="note", well=name, message=message))
        wells.append(well if well.name == name else replace(well, name=name))
        home |= dict.fromkeys(group, name)
    return tuple(wells), home
