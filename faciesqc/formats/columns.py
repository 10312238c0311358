"""What a column's header says: its role, its name and its unit."""

import re
from functools import lru_cache
from typing import Literal

from faciesqc.wells.families import family_of
from faciesqc.wells.units import DepthUnit, stated_unit

ColumnRole = Literal[
    "well", "top", "base", "depth", "vertical", "facies", "zone", "thickness", "other"
]

_TOP = r"tops?|topp|tope|toit|topo|кровл[яи]"
_BASE = r"bases?|bottom|btm|bot|bott|bunn|mur|подошв[аы]"
_DEPTH = r"m ?d|dept|m?depths?|tdep|mbsf|dybde|dyp|tiefe|teufe|profundidade?|profondeur|глубина"
# `To` is a base among these words only, and not in `Locked to fault`.
_BESIDE = rf"{_DEPTH}|m|м|ft|feet|met(er|re)s|cm|r?kb|brt|measured|log|core|driller|s|interval"
_OF_WELL = r"names?|id|identifier|no|nr|num|number|label|code|common|short|unique|uwi|api|номер"
_WELL = (
    r"well+ ?(bore)?|bore ?hole|hole|bh|uwi|api|wlb|скв(ажин[аы])?|brønn|pozo|poço|puits|bohrung"
)


def _only(word: str, beside: str) -> str:
    return rf"^(({beside}) ){{,4}}({word})( ?({beside})){{,4}}$"


# The first that matches a header's words decides.
_ROLES: tuple[tuple[ColumnRole, str], ...] = (
    ("thickness", _only("thick(ness)?|мощность", _BESIDE)),
    ("other", r"thick|confiden|quality|comment|remark|prob|^p |pred|colou?r|\b(twt|time|date)\b"),
    ("well", _only(_WELL, _OF_WELL)),
    ("vertical", r"tvd|subsea|elevation|^z$|\b(ss|msl|vertical)\b|абс"),
    (
        "facies",
        r"fa[cz]i[eè]s|lith?olog|^lith(o|type|code)?\b(?! ?dens)|rock ?type|^(rock|core|fac)$",
    ),
    ("facies", r"фаци|литол|^порода$"),
    ("zone", r"formation|^fm\b|zone|surface|strat|marker|horizon|member|^unit( name)?$|пласт"),
    ("zone", r"^(tops?|picks?) names?$|^group$"),
    (
        "base",
        rf"\b({_BASE})\b|^({_BASE}) ?({_DEPTH})|" + _only("to|end|stop|lower|bis|til|до", _BESIDE),
    ),
    ("top", rf"\b({_TOP})\b|^top ?({_DEPTH})|" + _only("from|start|upper|von|fra|от", _BESIDE)),
    ("depth", rf"\b({_DEPTH})\b|^depth|^interval( m| ft)?$"),
)


def words_of(header: str) -> str:
    """In lower case, one space apart: `wellName` and `WELL_NAME` are both `well name`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]{2})", " ", header)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


@lru_cache(maxsize=4096)
def role_of(header: str) -> ColumnRole | None:
    words = words_of(header[:200])
    words = re.sub(r"\b(md|depth)(top|base|bottom|bot|from|to)\b", r"\1 \2", words)
    words = re.sub(r"\b(from|to|start|end)(md|depth)\b", r"\1 \2", words)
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
    if family_of(header):
        return header, ""
    if not (found := re.fullmatch(r"(.+?)\s*[(\[]([^()\[\]]*)[)\]]", header[:200])):
        # `GR.GAPI` and `GR, gAPI`; but `GR.1` is how pandas names a second GR.
        found = re.fullmatch(r"(\w+) ?[.,] ?(\D\S*)", header)
        return (found[1], found[2]) if found and family_of(found[1]) else (header, "")
    name, inside = found[1], found[2].strip()
    # In `Sonic (DTC us/ft)`, the unit follows the mnemonic.
    mnemonic, _, unit = inside.partition(" ")
    return (name, unit) if unit and family_of(mnemonic) else (name, inside)


def depth_unit_in(text: str) -> tuple[DepthUnit, float] | None:
    """The unit among the words of a header, such as `top_m` or `Depth (ft MD)`."""
    words = reversed(words_of(text).split())
    return next((unit for word in words if word != "in" and (unit := stated_unit(word))), None)
