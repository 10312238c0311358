"""Which facies a user means by a name, and which labels stand for no core at all."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from faciesqc.base.errors import InputError
from faciesqc.formats.columns import words_of
from faciesqc.study.preparation import Correction, Preparation
from faciesqc.wells.field import Field
from faciesqc.wells.legend import label_key

_NO_CORE = re.compile(
    r"n ?c|no ?(core|recovery|data|samples?)|(not|non|un) ?(cored|recovered|described|classified)"
    r"|(lost|missing) core|core (loss|lost|gap|missing)|gap|none|unknown|(нет|без) керна"
)


def codes_of(field: Field) -> list[str]:
    return sorted({label for picks in field.core for label in picks.label.tolist()})


def no_core_codes(field: Field, preparation: Preparation) -> list[str]:
    """The labels that say there is no core, unless the user keeps or lumps them."""
    names = {entry.code: entry.name for entry in field.legend}
    wanted = {*preparation.keep_facies, *(name for pair in preparation.lumps for name in pair)}
    return [
        code
        for code in codes_of(field)
        if code not in wanted and _NO_CORE.fullmatch(words_of(names.get(code) or code))
    ]


def with_known_facies(preparation: Preparation, field: Field) -> Preparation:
    """With facies spelt as the picks spell them. A misspelt one would be trained on unnoticed."""
    codes = codes_of(field)
    # The weaker spellings first, for the stronger to replace.
    pairs = [(text, entry.code) for entry in field.legend for text in (entry.name, entry.code)]
    pairs += [(code, code) for code in codes]
    spelt = {label_key(text): code for text, code in pairs if text} | {code: code for code in codes}

    def code_of(name: str) -> str:
        return spelt.get(name) or spelt.setdefault(label_key(name), name.strip())

    def checked(name: str, verb: str, apart: Collection[str] = ()) -> str:
        if name not in spelt and label_key(name) not in spelt:
            # Codes, and numbered names such as Sand 1 and Sand 2, are alike with no slip.
            others = {
                label_key(text): text
                for text, code in pairs
                if code in codes and code not in apart and _letters(text) != _letters(name)
            }
            close = get_close_matches(label_key(name), list(others), 1, 0.8)
            if close and len(name) > 3 and len(close[0].split()) == len(label_key(name).split()):
                raise InputError(
                    f"There is no facies {name} to {verb}. Did you mean {others[close[0]]}? The "
                    f"picks have {', '.join(codes)}."
                )
        return code_of(name)

    edits = [
        edit.but(facies=code_of(edit.facies))
        if isinstance(edit, Correction) and edit.facies
        else edit
        for edit in preparation.core_edits
    ]
    lumps = []
    for name, into in preparation.lumps:
        code = checked(name, "lump")
        lumps.append((code, checked(into, "lump with", [code])))
    ignored = [checked(name, "ignore") for name in preparation.ignore_facies]
    return preparation.but(
        core_edits=edits,
        lumps=lumps,
        ignore_facies=[*dict.fromkeys(ignored)],
        keep_facies=[checked(name, "keep") for name in preparation.keep_facies],
    )


def _letters(name: str) -> str:
    return re.sub(r"[\W\d_]", "", name.casefold())
