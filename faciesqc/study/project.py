"""A study as one file: a zip of a manifest and plain arrays."""

import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

import numpy as np
from pydantic import ValidationError

from faciesqc.base import limits
from faciesqc.base.arrays import Array
from faciesqc.base.atomic import staged
from faciesqc.base.errors import InputError
from faciesqc.base.progress import report
from faciesqc.base.settings import explain
from faciesqc.study.project_format import FORMAT, MANIFEST, VERSION, Manifest
from faciesqc.study.project_packing import packed
from faciesqc.study.project_unpacking import unpacked
from faciesqc.study.study import Study

SUFFIX = ".fqc"

# What a damaged archive, or a manifest that does not fit its arrays, can raise.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError),
    *(LookupError, TypeError, ValueError, MemoryError, OverflowError, SyntaxError),
)


def save_project(study: Study, path: str | Path) -> None:
    """The data, the edits, the settings and the results, to open anywhere without retraining."""
    path = Path(path)
    with staged(path, study.input_paths) as staging, staging.draft(path).open("wb") as file:
        write_project(study, file)


def write_project(study: Study, file: BinaryIO) -> None:
    manifest, arrays = packed(study)
    # Not compressed: that would take longer than all the rest of a save.
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(MANIFEST), manifest.model_dump_json())
        for k, array in enumerate(arrays):
            report("Saving the project", k / len(arrays))
            with archive.open(_member(k), "w", force_zip64=array.nbytes > 1 << 30) as member:
                np.save(member, array, allow_pickle=False)


def open_project(path: str | Path) -> Study:
    path = Path(path)
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"{path} could not be read: {error.strerror}. Check the path.") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            return _read(archive, path)
    except (*_DAMAGE, OSError) as error:
        cause = explain(error) if isinstance(error, ValidationError) else f"{error}."
        raise InputError(
            f"{path} is damaged, or is no faciesqc project: {cause} Open an earlier copy of it."
        ) from None


def _read(archive: zipfile.ZipFile, path: Path) -> Study:
    members = archive.infolist()
    if (
        sum(member.file_size for member in members) > limits.UNPACKED_BYTES
        or archive.getinfo(MANIFEST).file_size > limits.MANIFEST_BYTES
    ):
        raise InputError(
            f"{path} unpacks to more than the limit of {limits.UNPACKED_BYTES >> 30} GB of arrays "
            f"or {limits.MANIFEST_BYTES >> 20} MB of manifest. Split the study into several."
        )
    stated = json.loads(archive.read(MANIFEST))
    if stated["format"] == FORMAT and stated["version"] > VERSION:
        raise InputError(
            f"{path} was saved by a newer faciesqc, in format {stated['version']}. This one reads "
            f"up to format {VERSION}. Install the newer one to open it."
        )
    arrays: dict[int, Array] = {}

    def array(k: int) -> Array:
        if k not in arrays:
            report("Opening the project", len(arrays) / len(members))
            arrays[k] = np.load(io.BytesIO(archive.read(_member(k))), allow_pickle=False)
        return arrays[k]

    try:
        return unpacked(Manifest.model_validate(stated), array)
    except InputError as error:
        raise ValueError(str(error).rstrip(".")) from None


def _member(k: int) -> str:
    return f"arrays/{k}.npy"
