"""The classifiers on offer. To add one, write its file and name it in `AnyClassifier`."""

from typing import Annotated, get_args

from pydantic import Field

from faciesqc.classify.auto import Auto
from faciesqc.classify.bayes import KernelBayes
from faciesqc.classify.classifier import Classifier
from faciesqc.classify.knn import Neighbours
from faciesqc.classify.network import Network
from faciesqc.classify.trees import Trees

AnyClassifier = Annotated[
    Auto | Trees | Neighbours | KernelBayes | Network, Field(discriminator="kind")
]

CLASSIFIERS: dict[str, type[Classifier]] = {
    member.model_fields["kind"].default: member for member in get_args(get_args(AnyClassifier)[0])
}
