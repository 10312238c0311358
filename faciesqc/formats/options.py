"""What a user may say about a file that does not say it itself."""

from pathlib import Path

from faciesqc.base.errors import InputError
from faciesqc.base.settings import Settings
from faciesqc.wells.units import DepthUnit


class ReadOptions(Settings):
    """A column is given by its header or, where it has none, as `Column 3`."""

    encoding: str | None = None
    depth_unit: DepthUnit | None = None  # for files that state none, or two
    facies_curve: str | None = None
    well_column: str | None = None
    depth_column: str | None = None  # the depth of a sample, or the top of an interval
    base_column: str | None = None
    well: str | None = None  # for files that name none
    sheet: str | None = None


class AmbiguousTable(InputError):
    """A table has more than one sensible reading. The window shows these rows, and asks."""

    def __init__(self, message: str, path: Path, header: list[str], rows: list[list[str]]) -> None:
        super().__init__(message)
        self.path, self.header, self.rows = path, header, rows


class NoDepths(AmbiguousTable):
    """A table with no sign of logs or picks. In a folder, it is taken to be about other things."""
