"""The base of every typed setting."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from faciesqc.base.errors import InputError


class Settings(BaseModel):
    """Frozen, so that a stage can be cached on it, and saved as plain JSON."""

    # Validators are built on first use, which keeps them out of the start-up time.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A validated copy with some settings changed."""
        if unknown := [name for name in changes if name not in type(self).model_fields]:
            known = ", ".join(name for name in type(self).model_fields if name != "kind")
            raise InputError(f"There is no setting {unknown[0]}. There are: {known or 'none'}.")
        try:
            return type(self)(**(dict(self) | changes))
        except ValidationError as error:
            raise InputError(explain(error)) from None


def explain(error: ValidationError) -> str:
    """The first fault, as a sentence that names the setting."""
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))
    return f"{place}: {fault['msg']}." if place else f"{fault['msg']}."
