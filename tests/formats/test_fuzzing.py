"""Seeded damage to good files. A reader gives a sound result or an InputError, and nothing else."""

import random
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from faciesqc.base.errors import InputError
from faciesqc.formats.las_writer import las_bytes
from faciesqc.formats.options import ReadOptions
from faciesqc.formats.probabilities import read_probabilities
from faciesqc.formats.square import read_square
from faciesqc.study.load import field_of, load_file
from faciesqc.study.preparation import Preparation
from faciesqc.study.prepare import prepare
from faciesqc.wells.field import Field

pytestmark = pytest.mark.filterwarnings("error")

ROUNDS = 40
CASES = Path(__file__).parent / "cases"
SAMPLES = {
    path.name: path.read_bytes() for path in sorted(CASES.glob("*.*s*")) if path.suffix != ".json"
} | {
    "logs.csv": b"Logs\nWell,Depth,GR,Facies,Zone\n,m,API,,\n"
    b"A,1,50.5,1,X\nA,2,60,1,X\nA,3,70,2,Y\nB,1,5,2,Y\n",
    "logs.txt": b"# DEPT  GR  RHOB\n1.0  50  2.3\n1.5  60  2.4\n2.0  70  2.5\n",
    "picks.csv": b"Well: TEST-1\nDepth,Thickness,Lith\n1500,1,Sand\n1501,0.5,Shale\n",
    "ranges.csv": b"Interval;Facies\n1500 - 1501,5 m;Sand\n1501,5 - 1502 m;Shale\n",
    "bare.csv": b"TEST-1,1500,1501,Sand\nTEST-1,1501,1502,Shale\nTEST-1,1502,1503,Sand\n",
    "tops.csv": b"Well,Brent,Dunlin\nTEST-1,1500,1501\nB,1400,\n",
    "petrel.dat": b"BEGIN HEADER\nMD\nSurface\nWell\nEND HEADER\n"
    b'1500 "A" "TEST-1"\n1501 "B" "TEST-1"\n',
    "legend.csv": b"Code,Name,Colour\n1,Sand,#ffff00\n2,Shale,0 128 0\n",
    "matrix.csv": b"x,1,2\n1,0.9,0.1\n2,0.2,0.8\n",
    "shares.csv": b"well,depth,core,p_1,p_2\nA,1,1,0.9,0.1\nA,2,2,0.2,0.8\n",
}
PIECES = [
    *(
        b"",
        b" ",
        b",",
        b";",
        b"\t",
        b"\n",
        b'"',
        b"#",
        b"~",
        b".",
        b":",
        b"-",
        b"\0",
        b"\xff",
        b"0",
    ),
    *(b"1e308", b"-1e999", b"9" * 400, b"nan", b"-999.25", b"Depth", b"Top", b"Well", b"Facies"),
    *(b"\n~A\n", b"\n~C\n", b"\n~Tops\n", b"1500", b"TRUE", "²٣".encode()),
]


def damaged(raw, rng):
    for _ in range(rng.randint(1, 4)):
        parts = (
            re.split(rb"([\s,;]+)", raw) if rng.random() < 0.6 else raw.splitlines(True) or [b""]
        )
        k, other = rng.randrange(len(parts)), rng.choice(parts)
        parts[k : k + 1] = rng.choice(
            [[], [other], [parts[k], other], [rng.choice(PIECES)], [parts[k], rng.choice(PIECES)]]
        )
        raw = b"".join(parts)
    return raw[: rng.randrange(len(raw) + 1)] if rng.random() < 0.1 else raw


def try_reading(path, role):
    logs = load_file(CASES / "plain-crlf-ctrl-z.las", ReadOptions())
    field = field_of([logs, load_file(path, ReadOptions(), role)], Field())
    for well in field.wells:
        assert len(well.depth) and (np.diff(well.depth) > 0).all()
        assert all(len(curve.values) == len(well.depth) for curve in well.curves)
        las_bytes(well)
    for picks in (*field.core, *field.tops):
        assert (picks.top < picks.base).all() and (picks.base[:-1] <= picks.top[1:] + 1e-6).all()
    prepare(field, Preparation())


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused(write, name):
    rng = random.Random(name)
    for _ in range(ROUNDS // (4 if name.endswith(".las") else 1)):
        path = write(name, damaged(SAMPLES[name], rng))
        with suppress(InputError):
            try_reading(path, rng.choice([None, None, "picks", "tops", "legend"]))
        for reader in () if name.endswith(".las") else (read_square, read_probabilities):
            with suppress(InputError):
                reader(path)


def test_a_damaged_workbook_is_read_or_refused(write):
    rng = random.Random(0)
    raw = write("a.xlsx", {"S": [["Depth", "GR"], [1, 50.5], [2, 60]]}).read_bytes()
    for _ in range(ROUNDS):
        at = rng.randrange(4, len(raw))
        with suppress(InputError):
            try_reading(
                write("a.xlsx", raw[:at] + rng.randbytes(2) + raw[at + rng.choice([2, 2, 9999]) :]),
                None,
            )
