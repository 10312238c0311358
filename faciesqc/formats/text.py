"""A file's bytes, and its text."""

from pathlib import Path

import chardet

from faciesqc.base import limits
from faciesqc.base.errors import InputError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp866"]


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file. Give the file itself.")
        if (size := path.stat().st_size) > limits.FILE_BYTES:
            raise InputError(
                f"{path} has {size >> 20:,} MB; the limit is {limits.FILE_BYTES >> 20:,} MB. "
                "Split it by well, or export fewer curves."
            )
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} could not be read: {error.strerror}. Check the path.") from None


def decoded(raw: bytes, path: Path, encoding: str | None = None) -> str:
    """With every line ending as a line feed, and without DOS's closing Ctrl-Z."""
    padless = raw.rstrip(b"\0")  # as old disks padded their files
    encoding = (
        encoding
        or chardet.detect(padless, include_encodings=_ENCODINGS, max_bytes=len(raw) + 1)["encoding"]
    )
    if encoding is None:
        raise InputError(f"{path} is not text. Give a LAS, DLIS, CSV or Excel file.")
    try:
        text = raw.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{path} is not text in {encoding} ({error}). Name its encoding (--encoding)."
        ) from None
    if "\0" in text[:1000].rstrip("\0"):
        raise InputError(
            f"{path} is not text in {encoding}. Give a LAS, DLIS, CSV or Excel file, or name its "
            "encoding (--encoding)."
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1a" in text[-4096:]:
        text = text[: text.index("\x1a", max(0, len(text) - 4096))]
    return text.lstrip("\ufeff").rstrip("\0")
