"""What a column's header says: its role, its name and its unit."""

import re
from functools import lru_cache
from typing import Literal

from faciesqc.wells.families import family_of
from faciesqc.wells.units import DepthUnit, stated_unit

ColumnRole = Literal["well", "top", "base", "depth", "vertical", "facies", "zone", "other"]

# The first that matches a header's words decides.
_ROLES: tuple[tuple[ColumnRole, str], ...] = (
    ("other", r"thick|confiden|quality|comment|remark|prob|^p |pred|colou?r|\btwt\b|\btime\b"),
    ("well", r"^(well+ ?(bore)?|bore ?hole|hole|bh)( ?(name|id|no|num|number|label|identifier))?$"),
    ("well", r"^(uwi|api( no| number)?|wlb name|скв(ажина)?|brønn|pozo|puits|bohrung)$"),
    ("vertical", r"tvd|subsea|elevation|^z$"),
    ("facies", r"facies|litholog|^lith(o|type)?\b(?! ?dens)|rock ?type|^rock$|^core$|фаци|литол"),
    ("zone", r"formation|^fm\b|zone|surface|strat|marker|horizon|member|^unit( name)?$|пласт"),
    ("zone", r"^(tops?|picks?) names?$|^group$"),
    ("base", r"\b(base|bottom|btm|bot|to|end|stop|lower)\b|^(base|bottom)|подошва"),
    ("top", r"\b(tops?|from|start|upper)\b|^top|кровля"),
    ("depth", r"\b(m ?d|dept|m?depth|tdep|mbsf|dybde|tiefe|profundidad)\b|^depth|глубина"),
)


def words_of(header: str) -> str:
    """In lower case, one space apart: `wellName` and `WELL_NAME` are both `well name`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]{2})", " ", header)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


@lru_cache(maxsize=4096)
def role_of(header: str) -> ColumnRole | None:
    words = words_of(header)
    role = next((role for role, pattern in _ROLES if re.search(pattern, words)), None)
    # `Zone top (m)` holds depths, and `Formation tops` holds names.
    if role in ("facies", "zone") and re.search(r"\b(top|base|bottom|depth|md)\b", words):
        return next((role for role, pattern in _ROLES[-3:] if re.search(pattern, words)), role)
    return role


def name_and_unit(header: str) -> tuple[str, str]:
    """
    >>> name_and_unit("RHOB [g/cm3]"), name_and_unit("GAM(NAT)")
    (('RHOB', 'g/cm3'), ('GAM(NAT)', ''))
    """
    found = re.fullmatch(r"(.+?)\s*[(\[]([^()\[\]]*)[)\]]", header)
    if not found or family_of(header):
        return header, ""
    name, inside = found[1], found[2].strip()
    # In `Sonic (DTC us/ft)`, the unit follows the mnemonic.
    mnemonic, _, unit = inside.partition(" ")
    return (name, unit) if unit and family_of(mnemonic) else (name, inside)


def depth_unit_in(text: str) -> tuple[DepthUnit, float] | None:
    """The unit among the words of a header, such as `top_m` or `Depth (ft MD)`."""
    words = reversed(words_of(text).split())
    return next((unit for word in words if word != "in" and (unit := stated_unit(word))), None)
