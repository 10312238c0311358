"""The files that a result came from: a report names them, and no export replaces them."""

import hashlib
from pathlib import Path

from faciesqc.base.errors import InputError
from faciesqc.wells.field import Source


def source_of(path: Path, role: str) -> Source:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} could not be read for its checksum: {error.strerror}.") from error
    return Source(path=str(path), role=role, size=len(raw), sha256=hashlib.sha256(raw).hexdigest())
