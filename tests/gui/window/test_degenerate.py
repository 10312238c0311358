"""Studies with little or nothing to learn from, and disks that cannot be written."""

import numpy as np
import pandas as pd
import pytest

from faciesqc.gui import places
from faciesqc.study.project import open_project, save_project


def wells(**changes):
    """Three synthetic wells in one table, with sand where the gamma ray is low."""
    chance, shale = np.random.default_rng(0), np.arange(360) // 15 % 2
    columns = {
        "Well": np.repeat(["A", "B", "C"], 120),
        "Depth (m)": 1000 + np.arange(360) % 120 / 2,
        "GR": 40 + 60 * shale + chance.normal(0, 8, 360),
        "RHOB": 2.3 + 0.2 * shale + chance.normal(0, 0.05, 360),
        "Facies": np.where(shale, "Shale", "Sand"),
    }
    return pd.DataFrame(columns).assign(**changes).dropna(axis=1, how="all")


def open_tables(user, choose, folder, *tables):
    for k, table in enumerate(tables):
        table.to_csv(folder / f"{k}.csv", index=False)
    choose(folder)
    user.menu("Open Folder")
    user.document.edit("Quick", lambda study: study.configure(classifier={"kind": "bayes"}))


def see_every_view(user):
    for title in user.window.workbench.docks:
        user.panel(title).grab()


FAR_PICKS = pd.DataFrame({"Well": "A", "Top": [10, 20], "Base": [20, 30], "Facies": ["X", "Y"]})


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([wells(Facies=None)], "no core facies"),
        ([wells(Facies="Sand")], "only the facies Sand"),
        ([wells(Facies=None), FAR_PICKS], "1000"),
        ([wells(GR=50, RHOB=2.4)], "No curve is an input"),
    ],
)
def test_the_banner_says_why_nothing_can_be_trained(user, choose, tmp_path, tables, cause):
    open_tables(user, choose, tmp_path, *tables)
    see_every_view(user)
    banner = user.window.banner
    assert banner.isVisible() and cause in banner.reason.text() and "--" not in banner.reason.text()
    user.menu("Train")
    assert cause in user.read_message()


def in_feet(table):
    table = table[::2].assign(Well=table["Well"] + "ft").rename(columns={"Depth (m)": "Depth (ft)"})
    return table.assign(**{"Depth (ft)": table["Depth (ft)"] / 0.3048})


@pytest.mark.parametrize(
    "tables",
    [
        [wells(Facies=lambda table: table["Facies"].mask(table.index == 7, "Coal"), NPHI=0.2)],
        [wells(), in_feet(wells())],
        [wells()[:120]],
    ],
    ids=["one sample of a facies, and a constant curve", "metres and feet", "one well"],
)
def test_an_odd_study_trains_and_shows(user, choose, tmp_path, tables):
    open_tables(user, choose, tmp_path, *tables)
    user.menu("Train")
    see_every_view(user)
    assert user.document.results.scores.accuracy > 0.9 and not user.window.banner.isVisible()


def test_a_full_disk_leaves_the_saved_project_and_the_work(user, choose, untrained, tmp_path):
    resource = pytest.importorskip("resource")
    save_project(untrained, path := tmp_path / "kept.fqc")
    choose(path)
    user.menu("Open Files")
    user.document.edit("Seed", lambda study: study.configure(seed=5))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size // 2, limits[1]))
    try:
        user.menu("Save Project")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "free some space" in user.read_message() and user.window.isWindowModified()
    assert open_project(path).recipe.seed == 0 and list(tmp_path.iterdir()) == [path]
    user.menu("Save Project")
    assert open_project(path).recipe.seed == 5


def test_the_window_works_where_it_cannot_keep_its_own_files(
    new_user, monkeypatch, untrained, tmp_path
):
    (tmp_path / "file").touch()
    monkeypatch.setattr(places, "HOME", tmp_path / "file" / "home")
    user = new_user().start_with(untrained)
    assert places.log_file() and not user.window.autosave.offer_recovery()
    user.document.edit("Seed", lambda study: study.configure(seed=5))
    user.window.autosave.timer.start(0)
    user.qtbot.waitUntil(lambda: "Autosave failed" in user.window.status.currentMessage())
