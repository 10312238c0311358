"""Something about the data or the prediction that the user should know."""

from typing import Literal

from faciesqc.base.settings import Settings


class Finding(Settings):
    """`well`, `top`, `base` and `curve` say where, as far as they are known."""

    kind: str
    message: str
    well: str | None = None
    level: Literal["note", "warning"] = "warning"
    top: float | None = None
    base: float | None = None
    curve: str | None = None
    shift: float | None = None  # of kind depth_shift: the amount to add to the core's depths
