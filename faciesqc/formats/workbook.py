"""The cells of a workbook's sheets."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from faciesqc.base import limits
from faciesqc.base.errors import InputError

CELLS = 30_000_000  # of one sheet, from A1 to its last value: every one takes memory
Grid = Sequence[Sequence[object]]


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def grids_of(raw: bytes, path: Path, wanted: str | None) -> dict[str, Grid]:
    """The sheet that is `wanted`, or else those that are not hidden."""
    import python_calamine as calamine

    faults = (
        zipfile.BadZipFile,
        zlib.error,
        NotImplementedError,
        RuntimeError,
        EOFError,
        OSError,
        ValueError,
    )
    try:
        if raw.startswith(b"PK"):
            _check_size(raw, path)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
            and (
                sheet.name.casefold() == wanted.casefold()
                if wanted
                else sheet.visible == calamine.SheetVisibleEnum.Visible
            )
        ]
        if wanted and not names:
            raise InputError(f"{path} has no sheet {wanted}. It has {', '.join(book.sheet_names)}.")
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
        return {name: sheet.to_python(skip_empty_area=False) for name, sheet in sheets.items()}
    except (calamine.CalamineError, *faults) as error:
        raise InputError(f"{path} is no readable workbook ({error}). Save it again.") from None


def _check_size(raw: bytes, path: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
            raise InputError(
                f"{path} unpacks to over the limit of {limits.FILE_BYTES >> 20:,} MB. Save it as "
                "CSV, or split it."
            )
        for name in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                continue
            with archive.open(name) as part:
                stated = re.findall(rb'dimension ref="\w+:([A-Z]+)(\d+)"', xml := part.read(4096))
                if stated and _cell_count(stated) <= CELLS:
                    continue
                # The stated range takes in cells that are only formatted, which cost nothing.
                used = re.findall(rb'<c r="([A-Z]{1,3})(\d{1,8})"[^>/]*><[vfi]', xml + part.read())
            if used and (count := _cell_count(used)) > CELLS:
                raise InputError(
                    f"{path} has a sheet that spans {count:,} cells; the limit is {CELLS:,}. "
                    "Delete any stray cell far from the table, or save it as CSV."
                )


def _cell_count(cells: list[tuple[bytes, bytes]]) -> int:
    last = max((letters for letters, _ in cells), key=lambda letters: (len(letters), letters))
    columns = sum((letter - 64) * 26**k for k, letter in enumerate(reversed(last)))
    return int(columns * max(int(row) for _, row in cells))
