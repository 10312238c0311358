import numpy as np
import pytest

from faciesqc.checks.leaks import copied_rows, follows_label, gives_away_label


def logs(count, curves=5, decimals=3):
    return np.random.default_rng(0).normal(size=(count, curves)).round(decimals)


def test_scattered_copies_leave_the_well_that_is_made_of_them(make):
    x, sources = logs(1060), np.arange(0, 1000, 20)
    x[1000:1050] = x[sources]
    x[1000:1050, 4] = 7  # one curve was filled in afresh
    copies, (finding,) = copied_rows(make.samples(make.beds(1060), x, [500, 500, 60]))
    assert np.flatnonzero(copies).tolist() == list(range(1000, 1050))
    assert "50 of the 60 cored samples of W2 repeat samples of W0, W1" in finding.message


@pytest.mark.parametrize(("blind", "loser"), [(0, 1), (1, 0)])
def test_a_blind_well_keeps_its_rows_and_its_twin_may_not_teach(make, blind, loser):
    x = logs(900)
    x[300:600] = x[:300]
    samples = make.samples(make.beds(900), x, 3, blind=[blind])
    assert (copied_rows(samples)[0] == (samples.well_of == loser)).all()


def test_a_well_loaded_three_times_is_kept_once(make):
    samples = make.samples(make.beds(900), np.tile(logs(300), (3, 1)), 3)
    assert sorted(np.bincount(samples.well_of, copied_rows(samples)[0])) == [0, 300, 300]


def test_coarse_curves_agree_by_chance_but_not_in_a_run(make):
    x = logs(4000, curves=2, decimals=1)
    assert not copied_rows(make.samples(make.beds(4000), x, 4))[0].any()
    x[3100:3200] = x[500:600]
    assert copied_rows(make.samples(make.beds(4000), x, 4))[0].sum() == 100


def test_a_recoded_lumped_or_resampled_label_gives_the_answer_away(make):
    core = make.beds(3000, facies=6, thickness=30)
    resampled = np.convolve(core, [0.3, 0.7])[:3000]
    for copy in (core * 1000.0 + 30_000, core // 2 * 1.0, resampled):
        assert gives_away_label(copy, core)


def test_a_good_log_or_a_true_indicator_does_not(make):
    core, noise = make.beds(3000, facies=6), logs(3000)[:, 0]
    indicator = ((core > 2) ^ (noise > 2.2)) * 1.0
    for log in (core + 0.3 * noise, (40 * core + 20 * noise).round(), indicator, 0 * noise):
        assert not gives_away_label(log, core)


def test_a_rounded_copy_is_found_and_the_rest_of_its_well_is_kept(make):
    x = logs(1200)
    x[900:1100] = x[150:350].round(1)
    copies = copied_rows(make.samples(make.beds(1200), x, 3))[0]
    assert copies.sum() == 200
    assert copies[900:1100].all() or copies[150:350].all()


def test_a_curve_made_from_the_core_follows_it_and_a_measured_one_does_not(make):
    core, noise = make.beds(3000, thickness=15), logs(3000)[:, 0]
    wells = np.arange(3000) // 600
    made = {
        "noisy": core + 0.1 * noise,
        "shifted": np.roll(core, 1),
        "blurred": np.convolve(core, np.ones(3) / 3, "same"),
        "coded anew in each well": (core + wells) % 4,
    }
    measured = {
        "a good log": core + 0.4 * noise,
        "a whole-numbered log": (10 * core + 4 * noise).round(),
        "a coarse log": noise[::10].repeat(10),
        "zones": np.arange(3000) // 100 % 3,
    }
    found = [name for name, x in (made | measured).items() if follows_label(1.0 * x, core, wells)]
    assert found == list(made)
