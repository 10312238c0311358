"""Input past a limit is refused before it can use the memory that it asks for."""

import io
import subprocess
import sys
import zipfile

import pytest

from faciesqc.base import limits

CAPPED = """
import resource, sys
from faciesqc.base.errors import InputError
from faciesqc.study.load import load
from faciesqc.study.prepare import Preparation, prepare
import python_calamine

used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (400 << 20),) * 2)
for path in sys.argv[1:]:
    try:
        prepare(load([path]), Preparation())
        print("read")
    except InputError as error:
        print(error)
"""


def with_part(workbook, name, change):
    with zipfile.ZipFile(workbook) as old, zipfile.ZipFile(new := io.BytesIO(), "w") as archive:
        for part in old.namelist():
            archive.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return new.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space as Linux does")
def test_input_past_a_limit_is_refused_under_a_memory_cap(write):
    with (huge := write("huge.las", "")).open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    names = [f"C{k}" for k in range(limits.FILE_CURVES + 1)]
    book = write("book.xlsx", {"S": [["Depth", "GR"], [1, 50.5], [2, 60]]})
    sheet = "xl/worksheets/sheet1.xml"
    stray = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'

    def stated(xml):
        return xml.replace(b"A1:B3", b"A1:XFD1048576")

    # The size that the archive's directory states for its first part.
    packed = bytearray(book.read_bytes())
    at = packed.index(b"PK\x01\x02") + 24
    packed[at : at + 4] = (limits.FILE_BYTES + 1).to_bytes(4, "little")
    answers = {
        huge: "the limit is 1,024 MB",
        write(
            "wide.las", "~C\n" + "".join(f"{n}.:\n" for n in names) + "~A\n1\n"
        ): "limit is 5,000",
        write("sections.las", "~Version\n" * 20_000): "limit is 1,000",
        write("line.las", "~C\nDEPT.M:\n~A\n" + "1 " * 10**6): "has 1000000 values",
        write("wide.csv", ",".join(["Depth", *names * 100]) + "\n1,2\n"): "limit is 5,000",
        write(
            "sparse.csv", ",".join(["Depth", *names[9:]]) + "\n1,2.5" * 10**6
        ): "limit is 30,000,000",
        write("packed.xlsx", bytes(packed)): "unpacks to over the limit",
        write(
            "stray.xlsx",
            with_part(book, sheet, lambda xml: stated(xml).replace(b"</sheetData>", stray)),
        ): "limit is 30,000,000",
        write("formatted.xlsx", with_part(book, sheet, stated)): "read",
        write(
            "facies.csv", "Depth,GR,Facies\n" + "".join(f"{k},{k % 7}.5,F{k}\n" for k in range(999))
        ): "limit is 64",
    }
    run = subprocess.run(
        [sys.executable, "-c", CAPPED, *answers], capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stderr
    for line, answer in zip(run.stdout.splitlines(), answers.values(), strict=True):
        assert answer in line
