import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.gui.panels import curves, wells

TICKED = Qt.CheckState.Checked


@pytest.fixture
def user(user, study):
    return user.start_with(study)


def styled(user, code):
    return next(entry for entry in user.study.legend if entry.code == code)


def test_wells_are_shown_kept_blind_and_excluded(user):
    tree = user.panel("Wells").list
    assert [item.text(wells.CORE) for item in tree.rows.values()] == ["400"] * 4 + ["–"]
    user.click_row(tree, "Synthetic-3")
    assert user.document.well == "Synthetic-3"
    user.tick(tree, "Synthetic-2", wells.BLIND)
    user.tick(tree, "Synthetic-3")
    assert user.preparation.blind == ("Synthetic-2",)
    assert "Synthetic-3" not in user.study.prepared.samples.wells
    assert user.study.outdated and user.panel("Model").outdated.isVisible()
    user.menu("Undo")
    assert tree.rows["Synthetic-3"].checkState(wells.USED) == TICKED


def test_quick_ticks_all_count_and_a_refused_one_goes_back(user):
    tree = user.panel("Wells").list
    for name in tree.rows:
        user.tick(tree, name, wait=False)
    user.wait()
    assert "Keep at least one" in user.read_message()
    assert len(user.preparation.exclude_wells) == 4
    assert tree.rows["Synthetic-5"].checkState(wells.USED) == TICKED


def test_every_classifier_gets_a_form_of_its_settings(user):
    panel = user.panel("Model")
    for kind in CLASSIFIERS.values():
        user.pick(panel.classifier, kind.title)
        assert isinstance(user.study.recipe.classifier, kind)
        assert set(panel.settings.fields) == set(kind.model_fields) - {"kind"}


def test_a_typed_setting_is_what_f5_trains_with(user):
    panel = user.panel("Model")
    user.pick(panel.classifier, "Nearest")
    user.type(panel.seed, "12")
    user.type(panel.settings.fields["k"], "7", key=None)
    user.press("F5")
    assert (user.study.model.classifier.k, user.study.model.seed) == (7, 12)
    assert not panel.outdated.isVisible() and "Trained" in panel.state.text()


def test_typed_priors_and_a_decimal_comma(user):
    panel = user.panel("Model")
    user.type(panel.settings.fields["bandwidth"], "2,5")
    assert not panel.settings.fields["typed_priors"].isVisible()
    user.pick(panel.settings.fields["priors"], "Typed")
    user.click(panel.settings.fields["typed_priors"])
    user.type(user.dialog.numbers["Floodplain"], "90")
    user.click(user.dialog.ok)
    user.click(panel.train)
    classifier = user.study.model.classifier
    assert classifier.bandwidth == 2.5 and dict(classifier.typed_priors)["Floodplain"] == 0.9


def test_target_proportions_need_no_training(user):
    panel = user.panel("Model")
    user.pick(panel.target, "Typed")
    dialog = user.dialog
    for number in dialog.numbers.values():
        user.type(number, "0")
    user.click(dialog.ok)
    assert "above zero" in dialog.problem.text()
    user.type(dialog.numbers["Channel"], "30")
    user.type(dialog.numbers["Floodplain"], "10")
    user.click(dialog.ok)
    results = user.document.results
    target = dict(zip(results.samples.facies, results.after.checks.proportions.target, strict=True))
    assert target["Channel"] == pytest.approx(0.75) and not user.study.outdated


def test_training_with_nothing_to_learn_says_why(user):
    panel = user.panel("Model")
    user.document.edit_slowly("Blind", lambda s: s.prepare(blind=s.prepared.samples.wells))
    user.wait()
    assert "Every cored well is blind" in user.window.banner.reason.text()
    user.click(panel.train)
    assert "Every cored well is blind" in user.read_message()


def test_inputs_are_ticked_normalised_and_reset(user):
    panel = user.panel("Curves")
    assert panel.list.rows["UMAA"].text(curves.WELLS) == "derived"
    user.tick(panel.list, "GR")
    user.tick(panel.list, "UMAA")
    user.tick(panel.list, "GR", curves.NORMALISE)
    inputs = user.study.prepared.inputs
    assert "GR" in inputs.curves and "UMAA" not in inputs.curves
    assert [name for name, *_ in inputs.normalised] == ["GR"]
    user.click(panel.default)
    assert user.preparation.curves is None and user.preparation.normalise == ("GR",)
    user.tick(panel.list, "GR")
    assert not user.preparation.normalise


def test_an_alias_is_given_and_taken_back(user):
    panel = user.panel("Curves")
    for family, aliases in (("None", (("CALI", ""),)), ("Caliper", ())):
        user.click(panel.aliases)
        user.click_row(user.dialog.list, "CALI")
        user.pick(user.dialog.family, family)
        user.click(user.dialog.ok)
        assert user.preparation.aliases == aliases


def test_a_facies_is_renamed_recoloured_and_patterned(user):
    panel = user.panel("Facies")
    user.click_row(panel.list, "Splay")
    user.click(panel.rename)
    user.type(panel.list.findChild(QLineEdit), "<b>Crevasse & co", Qt.Key.Key_Return)
    user.pick(panel.pattern, "Bricks")
    user.click(panel.colour)
    user.dialog.setCurrentColor(QColor("#123456"))
    user.dialog.accept()
    user.wait()
    entry = styled(user, "Splay")
    assert (entry.name, entry.colour, entry.pattern) == ("<b>Crevasse & co", "#123456", "bricks")
    assert not user.study.outdated


def test_facies_are_lumped_and_ignored_and_brought_back(user, study):
    panel = user.panel("Facies")
    user.click_row(panel.list, "Splay")
    user.pick(panel.lump, "Channel")
    user.tick(panel.list, "Paleosol")
    facies = user.study.prepared.samples.facies
    assert set(study.prepared.samples.facies) - set(facies) == {"Splay", "Paleosol"}
    assert panel.list.rows["Splay"].text(1) == "→ Channel"
    user.tick(panel.list, "Paleosol")
    user.click_row(panel.list, "Splay")
    user.pick(panel.lump, "Nothing")
    assert not user.study.outdated


def test_zones_and_bad_hole_limit_the_core_and_each_step_can_be_removed(user, study):
    panel = user.panel("Prepare")
    counts = [study.prepared.samples.scored.sum()]
    user.tick(panel.zones, "Middle Dakota")
    counts.append(user.study.prepared.samples.scored.sum())
    user.type(panel.washout, "0.5")
    counts.append(user.study.prepared.samples.scored.sum())
    assert counts[0] > counts[1] > counts[2]
    user.click(panel.zone_input)
    assert user.study.prepared.samples.curves[-1] == "ZONE"
    for left in (2, 1, 0):
        QTest.keyClick(panel.steps, Qt.Key.Key_End)
        user.click(panel.remove)
        assert panel.steps.count() == left
    assert not user.study.outdated and panel.washout.text() == "Off"


@pytest.mark.parametrize(("command", "left"), [("Limit Depths", 20), ("Exclude Depths", 380)])
def test_typed_depths_are_kept_or_left_out(user, study, command, left):
    top = study.field.wells[0].depth[100]
    user.click(user.panel("Prepare").buttons[command])
    dialog = user.dialog
    user.type(dialog.top, f"{top}")
    user.type(dialog.base, f"{top - 1}")
    user.click(dialog.ok)
    assert "above the base" in dialog.problem.text()
    user.type(dialog.base, f"{top + 10}")
    user.click(dialog.ok)
    samples = user.study.prepared.samples
    assert samples.scored[samples.rows(0)].sum() == left


def test_core_is_cleared_then_shifted_by_interval_and_by_well(user, study):
    panel = user.panel("Prepare")
    depth = study.field.wells[0].depth

    def cored():
        return np.array(user.study.prepared.core["Synthetic-1"].cored_intervals(1))

    user.click(panel.buttons["Correct Core"])
    user.type(user.dialog.top, f"{depth[100]}")
    user.type(user.dialog.base, f"{depth[140]}")
    user.pick(user.dialog.findChildren(QComboBox)[-1], "No core")
    user.click(user.dialog.ok)
    before = cored()
    for interval, amount in ((f"Cored from {depth[140]:g}", "2"), ("All", "-0.5")):
        user.click(panel.buttons["Shift Core"])
        user.pick(user.dialog.interval, interval)
        user.type(user.dialog.amount, amount)
        user.click(user.dialog.ok)
    np.testing.assert_allclose(cored() - before, [[-0.5, -0.5], [1.5, 1.5]])
