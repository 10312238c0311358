"""Every setting of a study. With the same files, a recipe repeats a result."""

from pydantic import Field

from faciesqc.base.settings import Settings
from faciesqc.checks.proportions import Target
from faciesqc.classify.registry import CLASSIFIERS, AnyClassifier
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.preparation import Preparation
from faciesqc.wells.legend import Legend


class Recipe(Settings):
    preparation: Preparation = Field(default_factory=Preparation)
    classifier: AnyClassifier = Field(default_factory=lambda: CLASSIFIERS["auto"]())
    seed: int = Field(0, ge=0, lt=2**31)
    smoothing: Smoothing = Field(default_factory=Smoothing)
    target: Target = Field(default_factory=Target)
    styles: Legend = ()  # the user's names, colours and patterns, over the legend file's
