"""Setting the fair smoother's five numbers from blind predictions and their core."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from faciesqc.base.arrays import Floats, Ints
from faciesqc.sequence.fair import Calibration, Section, fair_calls, fair_probabilities

STRENGTHS = (0.05, 0.1, 0.2, 0.35, 0.6, 1.0)
FIRMNESSES = (-1, -0.66, -0.33, 0, 0.005, 0.015, 0.04, 0.1, 0.25)
FIRMEST = 0.5
# The weights start from "change little", and a few beds of core do not move them far.
USUAL_STRENGTH = 0.3
ODDNESS = 0.4  # the doubt in a strength that is e times the usual, against that in a weight
USUAL = np.array([1.05, 0.12, -0.1])
BEDS_OF_DOUBT = 6
PARTS_OF_DOUBT = 6
FEW_PARTS = 3
# The two passes always count for something, so that an edit of the matrix shows.
BOUNDS = ((0, 1.5), (0.05, 1), (-0.25, 1))
MORE_BEDS = 1.3  # the light models of the trials flicker more than the model that is used
BED_PRICE = 0.05  # the accuracy given up to bring the number of beds closer by a factor of e


class Trial(NamedTuple):
    section: Section
    core: Ints  # a column of the section; -1 for a facies that its model never saw


def tuned(trials: Sequence[Trial], parts: int, trust: float) -> Floats:
    """The best `Calibration` for each of `STRENGTHS`, as rows, with the best of all first.

    The trials come from `parts` wells, groups or blocks. `trust` is the classifier's.
    """
    trials = [trial for trial in trials if (trial.core >= 0).any()]
    if not trials:
        return np.array([(strength, *USUAL, 0) for strength in STRENGTHS])
    # With few parts, the trials' models had much less to learn from than the one that is used.
    scarcity = trust * (PARTS_OF_DOUBT / parts + (FEW_PARTS / parts) ** 3)
    fits = sorted(_fit(trials, strength, scarcity) for strength in STRENGTHS)
    best = fits[0][1]
    firmness = _firmness(trials, best)
    # Where the user overrides the strength, the beds follow it.
    scaled = [_firmness_at(fit.strength / best.strength, firmness) for _, fit in fits]
    return np.array([fit._replace(firmness=f) for (_, fit), f in zip(fits, scaled, strict=True)])


def chosen(table: Floats, strength: float | None) -> Calibration:
    """From a table made by `tuned`: its best row, or the calibration for the user's strength."""
    if strength is None:
        return Calibration(*table[0].tolist())
    rows = table[table[:, 0].argsort()]
    alone = [0, rows[-1, 1] + rows[-1, 2], 0, rows[-1, 3], 0]
    rows = np.vstack([alone, rows])
    return Calibration(*(float(np.interp(strength, rows[:, 0], column)) for column in rows.T))


def is_table(table: Floats) -> bool:
    """Whether `tuned` could have made this."""
    low, high = np.array([(0, 1), *BOUNDS, (-1, FIRMEST)]).T
    return table.shape == (len(STRENGTHS), len(low)) and ((low <= table) & (table <= high)).all()


def _firmness_at(ratio: float, firmness: float) -> float:
    if ratio > 1:
        return min(max(firmness, 0) * ratio + 0.01 * (ratio - 1), FIRMEST)
    return firmness * ratio if firmness > 0 else max(firmness / ratio, -1)


def _fit(trials: Sequence[Trial], strength: float, scarcity: float) -> tuple[float, Calibration]:
    """The weights with the least log loss, and that loss."""
    from scipy.optimize import minimize

    core = np.concatenate([trial.core for trial in trials])
    doubt = BEDS_OF_DOUBT / (1 + sum(_contacts(trial.core, trial) for trial in trials))
    # Sections may differ in their facies, so columns are padded with what can have no share.
    terms = np.zeros((3, max(len(t.section.priors) for t in trials), len(core)), np.float32)
    allowed, start = np.zeros(terms.shape[1:], np.float32), 0
    for section, _ in trials:
        place = np.s_[: len(section.priors), start : start + len(section.joined)]
        for term, values in zip(terms, section.terms(strength), strict=True):
            term[place] = np.atleast_2d(values).T
        allowed[place], start = 1, place[1].stop
    rows = np.flatnonzero(core >= 0)
    terms, allowed = terms.take(rows, axis=2), allowed.take(rows, axis=1)
    cored = terms[:, core[rows], np.arange(len(rows))].mean(axis=1, dtype=np.float64)
    flat = terms.reshape(3, -1)

    def objective(weights: Floats) -> tuple[float, Floats]:
        shares = np.exp(weights.astype(np.float32) @ flat).reshape(allowed.shape) * allowed
        totals = shares.sum(axis=0)
        loss = np.log(totals).mean(dtype=np.float64) - weights @ cored
        slope = flat @ (shares / totals).ravel() / len(rows) - cored
        pull = (doubt + scarcity) * (weights - USUAL)
        return loss + pull @ (weights - USUAL) / 2, slope + pull

    best = minimize(objective, USUAL, jac=True, method="L-BFGS-B", bounds=BOUNDS, tol=1e-5)
    own, passes, prior = best.x.tolist()
    oddness = ODDNESS * doubt * np.log(strength / USUAL_STRENGTH) ** 2
    return best.fun + oddness, Calibration(strength, own, passes, prior, 0.0)


def _firmness(trials: Sequence[Trial], calibration: Calibration) -> float:
    """The one whose calls are most often right and have about as many beds as the core."""
    fair = [fair_probabilities(trial.section, calibration) for trial in trials]
    rows, beds = sum(len(t.core) for t in trials), 1 + sum(_contacts(t.core, t) for t in trials)

    def merit(firmness: float) -> float:
        right, called = 0, 1
        for trial, probabilities in zip(trials, fair, strict=True):
            calls = fair_calls(
                trial.section, probabilities, calibration._replace(firmness=firmness)
            )
            right += int(np.count_nonzero(calls == trial.core))
            called += _contacts(calls, trial)
        return float(right / rows - BED_PRICE * abs(np.log(called / beds / MORE_BEDS)))

    return max(FIRMNESSES, key=merit)


def _contacts(facies: Ints, trial: Trial) -> int:
    return int(np.count_nonzero((facies[1:] != facies[:-1]) & trial.section.joined[1:]))
