"""The classifiers and smoothers side by side, on the same folds, and the paper's choice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from faciesqc.base.errors import InputError
from faciesqc.base.lazy import cached_property
from faciesqc.base.progress import part
from faciesqc.checks.verdict import Verdict, choose
from faciesqc.classify.registry import CLASSIFIERS, AnyClassifier
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.model import Model
from faciesqc.study.results import Results
from faciesqc.study.search import Search, settings_text
from faciesqc.study.search import search as search_settings
from faciesqc.study.study import Study

SMOOTHERS = {"fair": "fair", "upward": "upward", "none": "unsmoothed"}


@dataclass(frozen=True, eq=False)
class Candidate:
    name: str
    model: Model
    smoothing: Smoothing
    verdict: Verdict  # after a search, of each fold with the settings that the others chose

    @classmethod
    def of(cls, results: Results) -> Self:
        name = model_name(results.model.classifier, results.smoothing)
        return cls(name, results.model, results.smoothing, results.verdict)

    @classmethod
    def searched(cls, found: Search, smoothing: Smoothing) -> Self:
        name, model = model_name(found.best, smoothing), found.study.results.model
        return cls(name, model, smoothing, found.nested(smoothing).verdict)

    def adopted(self, study: Study) -> Study:
        """The study with this classifier and smoother. Nothing is retrained."""
        changes = {"classifier": self.model.classifier, "smoothing": self.smoothing}
        return study.configure(**changes).with_model(self.model)


@dataclass(frozen=True, eq=False)
class Comparison:
    candidates: tuple[Candidate, ...]

    @property
    def verdicts(self) -> list[tuple[str, Verdict]]:
        return [(candidate.name, candidate.verdict) for candidate in self.candidates]

    @property
    def recommended(self) -> Candidate | None:
        """None where every one fails on proportions or closeness."""
        return None if self._choice[0] is None else self.candidates[self._choice[0]]

    @property
    def reason(self) -> str:
        return self._choice[1]

    @cached_property
    def _choice(self) -> tuple[int | None, str]:
        return choose([candidate.verdict for candidate in self.candidates])


def compare(
    study: Study,
    classifiers: Iterable[str | AnyClassifier] = tuple(CLASSIFIERS),
    smoothers: Iterable[str] = tuple(SMOOTHERS),
    search: bool = False,
) -> Comparison:
    """Blind-test each classifier with each smoother; with `search`, after choosing its settings.

    The study's own classifier keeps its settings, and is not trained again.
    """
    chosen = dict.fromkeys(study.recipe.classifier_of(wanted) for wanted in classifiers)
    smoothings = [study.recipe.smoothing.but(method=method) for method in dict.fromkeys(smoothers)]
    if not (chosen and smoothings):
        raise InputError("There is nothing to compare. Name a classifier and a smoother at least.")
    candidates = []
    for done, classifier in enumerate(chosen):
        with part(classifier.title, done, len(chosen)):
            candidates += _candidates(study, classifier, smoothings, search)
    return Comparison(tuple(candidates))


def _candidates(
    study: Study, classifier: AnyClassifier, smoothings: Sequence[Smoothing], search: bool
) -> list[Candidate]:
    if search and classifier.search:
        found = search_settings(study, classifier)
        return [Candidate.searched(found, smoothing) for smoothing in smoothings]
    trained = study.train(classifier)
    return [Candidate.of(trained.configure(smoothing=s).results) for s in smoothings]


def model_name(classifier: AnyClassifier, smoothing: Smoothing) -> str:
    """As in "Nearest neighbours (k 40), fair". Settings are named where they are not the usual."""
    usual = settings_text(classifier) == settings_text(type(classifier)())
    settings = "" if usual else f" ({settings_text(classifier)})"
    edited = ", matrix edited" if smoothing.hand_edited else ""
    return f"{classifier.title}{settings}, {SMOOTHERS[smoothing.method]}{edited}"
