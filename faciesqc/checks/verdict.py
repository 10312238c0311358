"""Pass, caution or fail for each of Hong and Deutsch's checks, and their choice among models.

The paper sets no thresholds. docs/checks.md gives the reason for each of these.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from faciesqc.checks.intervals import Intervals, chance_error, intervals_of
from faciesqc.checks.proportions import Target
from faciesqc.checks.scores import Checks, Fairness, checks_of
from faciesqc.checks.tally import BINS, Tally
from faciesqc.wells.legend import Legend

Grade = Literal["pass", "caution", "fail"]
GRADES: tuple[Grade, ...] = ("pass", "caution", "fail")

# Each pair is where caution starts, and where failure does.
MISPLACED = (0.05, 0.15)
RULED_OUT_SHARE = (0.01, 0.10)
SKILL = (0.10, 0.02)
MOST_CHANCE = 0.15
LEAST_SAMPLES = 50
KEPT_SKILL = 2 / 3
AS_FAIR = 0.02


@dataclass(frozen=True)
class Judgement:
    check: str  # "Proportions", "Closeness" or "Fairness"
    grade: Grade
    sentence: str


@dataclass(frozen=True, eq=False)
class Verdict:
    """The worst of the three grades, and no pass for a field most of whose wells fail."""

    grade: Grade
    headline: str
    proportions: Judgement
    closeness: Judgement
    fairness: Judgement
    checks: Checks
    intervals: Intervals

    @property
    def judgements(self) -> tuple[Judgement, ...]:
        """In the paper's order."""
        return self.proportions, self.closeness, self.fairness


def verdict_of(tally: Tally, legend: Legend, target: Target | None = None) -> Verdict:
    """Judge a field, or with `tally.of_well` a well. `legend` follows `tally.facies`."""
    target = target or Target()
    checks, intervals = checks_of(tally, target), intervals_of(tally)
    names = [entry.name or entry.code for entry in legend]
    if tally.samples:
        judged = [
            Judgement("Proportions", *_proportions(tally, checks, names, target)),
            Judgement("Closeness", *_closeness(checks, intervals, names)),
            Judgement("Fairness", *_fairness(tally, checks.fairness, names)),
        ]
    else:
        judged = [Judgement(check, "caution", "There is no core to check.") for check in _HEADLINES]
    grade, headline = _overall(judged, tally.samples)
    if grade == "pass" and len(tally.wells) == 1:
        headline = "Fit for use in this well. No other well has tested it."
    # Opposite errors in different wells cancel in the field's sums, but a user predicts one well.
    if grade == "pass" and (count := len(tally.wells)) > 1:
        failing = sum(_fails(tally.of_well(well), names) for well in tally.wells)
        if 2 * failing > count:
            grade = "caution"
            headline = f"Use with care: {failing} of the {count} wells fail on their own."
    return Verdict(grade, headline, judged[0], judged[1], judged[2], checks, intervals)


_HEADLINES = {
    "Proportions": ("the facies proportions are somewhat off", "the facies proportions are wrong"),
    "Closeness": (
        "the facies are told apart only weakly",
        "it does no better than knowing the proportions",
    ),
    "Fairness": ("the probabilities are only roughly fair", "the probabilities mislead"),
}


def _overall(judged: Sequence[Judgement], samples: int) -> tuple[Grade, str]:
    grade = _worst(*(judgement.grade for judgement in judged))
    if grade != "fail" and samples < LEAST_SAMPLES:
        return "caution", f"Too little core to judge by: {samples} samples."
    if grade == "pass":
        return grade, "Fit for use: true to the proportions, informative and fair."
    faults = [_HEADLINES[j.check][grade == "fail"] for j in judged if j.grade == grade]
    listed = " and ".join(filter(None, [", ".join(faults[:-1]), faults[-1]]))
    return grade, f"{'Do not rely on it' if grade == 'fail' else 'Use with care'}: {listed}."


def _fails(tally: Tally, names: Sequence[str]) -> bool:
    """Whether a well's own verdict is a failure, which takes no resampling."""
    checks = checks_of(tally)
    return (
        checks.closeness.skill < SKILL[1]
        or _fairness(tally, checks.fairness, names)[0] == "fail"
        or _proportions(tally, checks, names, Target())[0] == "fail"
    )


def _worst(*grades: Grade) -> Grade:
    return max(grades, key=GRADES.index)


def _graded(excess: float, limits: tuple[float, float]) -> Grade:
    return GRADES[sum(excess > limit for limit in limits)]


def _proportions(
    tally: Tally, checks: Checks, names: Sequence[str], target: Target
) -> tuple[Grade, str]:
    shares = checks.proportions
    chance = chance_error(*(a.sum(axis=2) for a in (tally.counts, tally.hits, tally.predicted)))
    grade = _graded(shares.misplaced - min(chance, MOST_CHANCE), MISPLACED)
    against = {"core": "the core", "declustered": "the declustered core", "typed": "the target"}
    k = int(np.abs(shares.predicted - shares.target).argmax())
    if grade != "pass":
        opening = f"{shares.misplaced:.0%} of the section is given to the wrong facies"
    elif shares.misplaced > MISPLACED[0]:
        opening = f"The proportions are {shares.misplaced:.0%} off, as so little core allows"
    else:
        opening = "The proportions are reproduced"
    return grade, (
        f"{opening}. Furthest off is {_named(names[k])}: {shares.predicted[k]:.0%} predicted, "
        f"{shares.target[k]:.0%} in {against[target.source]}."
    )


def _closeness(checks: Checks, intervals: Intervals, names: Sequence[str]) -> tuple[Grade, str]:
    closeness = checks.closeness
    given = f"The true facies is given {closeness.overall:.0%} on average"
    if np.isnan(closeness.skill):
        return "caution", f"{given}, but core of a single facies cannot show skill."
    grade = _graded(-closeness.skill, (-SKILL[0], -SKILL[1]))
    sentence = f"{given}, against {closeness.baseline:.0%} with no skill"
    if grade == "fail":
        return grade, f"{sentence}: the prediction tells next to nothing."
    if intervals.closeness[0] <= closeness.baseline:
        return "caution", f"{sentence}: a lead that could be chance."
    sentence += "." if grade == "pass" else ": a slight lead."
    lead = closeness.per_facies - closeness.baselines
    missed = [
        names[k] for k in np.flatnonzero(lead < SKILL[1] * (1 - closeness.baselines)).tolist()
    ]
    if missed:
        more = f" and {len(missed) - 3} more" if len(missed) > 3 else ""
        sentence += f" Not recognised: {', '.join(map(_named, missed[:3]))}{more}."
    return grade, sentence


def _fairness(tally: Tally, fairness: Fairness, names: Sequence[str]) -> tuple[Grade, str]:
    error = float(fairness.errors.sum())
    chance = min(chance_error(tally.counts, tally.hits, tally.predicted), MOST_CHANCE)
    ruled_out = tally.ruled_out.sum() / tally.samples
    by_error, by_zeros = _graded(error - chance, MISPLACED), _graded(ruled_out, RULED_OUT_SHARE)
    sentence = f"{error:.0%} of the probability is misplaced; chance alone could give {chance:.0%}."
    if by_error != "pass":
        # The cell that misplaces most, leaving out the lowest bin, which mirrors the others.
        gaps = np.abs(fairness.sums - fairness.hits)
        gaps[:, 0] *= 1e-6
        k, b = divmod(int(gaps.argmax()), BINS)
        sentence += (
            f" Where {_named(names[k])} is given {fairness.predicted[k, b]:.0%}, it is there "
            f"{fairness.actual[k, b]:.0%} of the time."
        )
    if by_zeros != "pass":
        sentence += f" The true facies is ruled out at {ruled_out:.0%} of the samples."
    return _worst(by_error, by_zeros), sentence


def _named(name: str) -> str:
    """A bare code reads badly in a sentence."""
    if name.isdigit():
        return f"facies {name}"
    return f'facies "{name}"' if len(name) < 3 else name


def choose(verdicts: Sequence[Verdict]) -> tuple[int | None, str]:
    """The paper's choice among models scored on the same core, and the reason for it.

    Drop those whose proportions or closeness fail; take the fairest, unless closeness falls much.
    """
    if len({v.checks.confusion.counts.sum(axis=1).tobytes() for v in verdicts}) > 1:
        return None, "These were scored on different core, so none is recommended over the others."
    sound = [v for v in verdicts if "fail" not in (v.proportions.grade, v.closeness.grade)]
    if not sound:
        return None, "No model can be recommended: each fails on proportions or closeness."
    # Overconfidence buys closeness, so a model that fails on fairness does not set the mark.
    rivals = [v for v in sound if v.fairness.grade != "fail"] or sound
    mark = max(v.checks.closeness.skill for v in rivals)
    close = [v for v in rivals if not v.checks.closeness.skill < KEPT_SKILL * mark]
    least = min(v.checks.scores.fairness_error for v in close)
    fairest = [v for v in close if v.checks.scores.fairness_error <= least + AS_FAIR]
    best = max(fairest, key=lambda v: v.checks.scores.closeness)
    reason = (
        "It alone does not fail" if len(sound) == 1 else f"Of the {len(sound)} that do not fail"
    )
    reason += " on proportions and closeness"
    if len(sound) > 1:
        reason += ", it is the fairest"
    if len(fairest) > 1:
        reason += f", level with {len(fairest) - 1} more, and has the best closeness among them"
    if any(v.checks.scores.fairness_error < least for v in rivals):
        reason += ". A fairer one loses too much closeness"
    return list(verdicts).index(best), reason + "."
