"""Every setting of a study. With the same files, a recipe repeats a result."""

from typing import cast

from pydantic import Field

from faciesqc.base.errors import InputError
from faciesqc.base.settings import Settings
from faciesqc.checks.proportions import Target
from faciesqc.classify.auto import Auto
from faciesqc.classify.registry import CLASSIFIERS, AnyClassifier
from faciesqc.formats.options import ReadOptions
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.preparation import Preparation
from faciesqc.wells.legend import Legend


class Recipe(Settings):
    reading: ReadOptions = Field(default_factory=ReadOptions)
    preparation: Preparation = Field(default_factory=Preparation)
    classifier: AnyClassifier = Field(default_factory=Auto)
    seed: int = Field(0, ge=0, lt=2**31)
    smoothing: Smoothing = Field(default_factory=Smoothing)
    target: Target = Field(default_factory=Target)
    styles: Legend = ()  # the user's names, colours and patterns, over the legend file's

    def classifier_of(self, wanted: str | AnyClassifier | None) -> AnyClassifier:
        """By its name. The recipe's own kind of classifier keeps its settings."""
        if not isinstance(wanted, str):
            return wanted or self.classifier
        if wanted not in CLASSIFIERS:
            raise InputError(f"There is no classifier {wanted}: use {', '.join(CLASSIFIERS)}.")
        same = wanted == self.classifier.kind
        return self.classifier if same else cast(AnyClassifier, CLASSIFIERS[wanted](kind=wanted))
