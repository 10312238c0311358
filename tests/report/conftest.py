import numpy as np
import pytest

from faciesqc.formats.las_writer import las_bytes
from faciesqc.study.study import Study
from faciesqc.wells.field import Field, Source
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, Well

AWKWARD = ("=1+2", "#x $a_b$ <i>", "../up", "Скважина 7")


def synthetic_field(wells, facies, samples=300, unit="m", sources=()):
    """Beds of ten half-unit samples. The last of several wells has no core."""
    random = np.random.default_rng(0)
    means = random.uniform(0, 1, (len(facies), 3))
    made, core, tops = [], [], []
    for name in wells:
        depth = 1000 + 0.5 * np.arange(samples)
        codes = np.repeat(random.permutation(np.arange(samples // 10) % len(facies)), 10)
        gr, rhob, nphi = (means[codes] + random.normal(0, 0.12, (samples, 3))).T
        curves = (
            Curve("GR", 30 + 90 * gr, "gAPI"),
            Curve("RHOB", 2.2 + 0.4 * rhob, "g/cm3"),
            Curve("NPHI", 0.1 + 0.2 * nphi, "v/v"),
        )
        made.append(well := Well(name, depth, unit, curves))
        core.append(Picks.from_samples(name, well.edges, np.array(facies, object)[codes], unit))
        tops.append(Picks.of(name, [(1000, 1060, "Upper"), (1060, np.inf, "Нижняя")], unit))
    return Field(tuple(made), tuple(core[:-1] or core), tuple(tops), sources=tuple(sources))


@pytest.fixture(scope="session")
def trained():
    def train(*args, **options):
        return Study().with_field(synthetic_field(*args, **options)).train("bayes")

    return train


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("inputs") / "logs.csv"
    path.write_bytes(b"abc")
    return path


@pytest.fixture(scope="session")
def study(trained, source):
    return trained(
        AWKWARD,
        ("Sand", "Глина", "@SUM(1)"),
        sources=[Source.of(source, "logs", source.read_bytes())],
    )


@pytest.fixture(scope="session")
def logs(study, tmp_path_factory):
    """The study's wells as a folder of LAS files, without their core."""
    folder = tmp_path_factory.mktemp("logs")
    for number, well in enumerate(study.field.wells):
        (folder / f"{number}.las").write_bytes(las_bytes(well))
    return folder
