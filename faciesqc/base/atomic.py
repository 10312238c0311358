"""Writing that leaves either the old file or the whole new one, and never replaces an input."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from faciesqc.base.errors import InputError

_protected: ContextVar[tuple[str | Path, ...]] = ContextVar("protected", default=())


@contextmanager
def protecting(inputs: Iterable[str | Path]) -> Iterator[None]:
    """Guard more inputs than the study knows of, such as the project that it was opened from."""
    token = _protected.set((*_protected.get(), *inputs))
    try:
        yield
    finally:
        _protected.reset(token)


class Staging:
    """Files that are written beside their targets, to be moved into place together."""

    def __init__(self, inputs: Iterable[str | Path]) -> None:
        self._inputs = {identity for path in inputs if (identity := _identity(Path(path)))}
        self.drafts: dict[Path, Path] = {}

    def draft(self, target: Path) -> Path:
        """The path to write to in place of `target`."""
        if _identity(target) in self._inputs:
            raise InputError(f"{target} is one of the inputs. Choose another name or folder.")
        if target.is_dir():
            raise InputError(f"{target} is a folder. Choose another name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        return self.drafts.setdefault(target, target.with_name(f".{secrets.token_hex(6)}.part"))

    def write(self, target: Path, content: bytes) -> None:
        self.draft(target).write_bytes(content)


@contextmanager
def staged(place: Path, inputs: Iterable[str | Path] = ()) -> Iterator[Staging]:
    """Write files at or under `place`. None appears unless the block ends without an error."""
    staging = Staging([*inputs, *_protected.get()])
    try:
        yield staging
        for draft in staging.drafts.values():
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
        for target, draft in staging.drafts.items():
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"{place} could not be written: {error.strerror or error}. "
            "Close it in other programs, free some space or choose another folder."
        ) from error
    finally:
        for draft in staging.drafts.values():
            with suppress(OSError):
                draft.unlink()


def write_file(target: Path, content: bytes, inputs: Iterable[str | Path] = ()) -> None:
    with staged(target, inputs) as staging:
        staging.write(target, content)


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every spelling of a file's path, links and letter case included."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
