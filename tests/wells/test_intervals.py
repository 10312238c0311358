"""Interval arithmetic, against a plain list of one label per unit of depth."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from faciesqc.wells.picks import Picks
from faciesqc.wells.well import joined, sample_edges

SIZE = 24
LABELS = st.sampled_from(["a", "b", "c", None])
COLUMNS = st.lists(LABELS, min_size=SIZE, max_size=SIZE)
SPANS = st.lists(st.integers(0, SIZE), min_size=2, max_size=2, unique=True).map(sorted)


def picks_of(column):
    return Picks.of("A", [(k, k + 1, x) for k, x in enumerate(column) if x], "m").merged()


def column_of(picks, start=0, stop=SIZE):
    assert (picks.top < picks.base).all() and (picks.base[:-1] <= picks.top[1:]).all()
    return [
        next((x for top, base, x in picks if top <= k < base), None) for k in range(start, stop)
    ]


@given(COLUMNS)
def test_an_interval_holds_its_top_and_not_its_base_in_either_unit(column):
    wanted = ["abc".index(label) if label else -1 for label in column]
    picks, depth = picks_of(column), np.arange(float(SIZE))
    assert list(picks.codes_at(depth, "abc")) == wanted
    assert list(picks.in_unit("ft").codes_at(depth / 0.3048, "abc")) == wanted


@given(COLUMNS)
def test_merging_leaves_one_interval_for_each_bed(column):
    beds = sum(
        x is not None and x != above for above, x in zip([None, *column], column, strict=False)
    )
    assert (len(picks_of(column)), column_of(picks_of(column))) == (beds, column)


@given(COLUMNS, SPANS, LABELS)
def test_painting_changes_its_interval_and_no_other(column, span, label):
    wanted = [label if span[0] <= k < span[1] else old for k, old in enumerate(column)]
    assert list(picks_of(column).painted(*span, label)) == list(picks_of(wanted))


@given(COLUMNS, SPANS)
def test_a_part_is_cut_at_both_ends(column, span):
    wanted = [old if span[0] <= k < span[1] else None for k, old in enumerate(column)]
    assert column_of(picks_of(column).between(*span)) == wanted


@given(COLUMNS, COLUMNS)
def test_older_picks_show_only_through_gaps(new, old):
    wanted = [a or b for a, b in zip(new, old, strict=True)]
    assert list(picks_of(new).over(picks_of(old))) == list(picks_of(wanted))


@given(COLUMNS, st.integers(-9, 9))
def test_a_shift_of_the_whole_core_can_be_taken_back(column, amount):
    moved = picks_of(column).shifted(amount)
    assert column_of(moved, amount, SIZE + amount) == column
    assert list(moved.shifted(-amount)) == list(picks_of(column))


@given(COLUMNS, SPANS, st.integers(-9, 9))
def test_a_shifted_part_keeps_its_beds_and_leaves_the_rest_in_place(column, span, amount):
    wanted = {k: x for k, x in enumerate(column) if not span[0] <= k < span[1]}
    if cored := [k for k in range(*span) if column[k]]:
        wanted |= {k + amount: column[k] for k in range(cored[0], cored[-1] + 1)}
    moved = picks_of(column).shifted(amount, *span)
    assert column_of(moved, -9, SIZE + 9) == [wanted.get(k) for k in range(-9, SIZE + 9)]


def test_cored_intervals_span_small_breaks_only():
    picks = Picks.of("A", [(0, 1, "a"), (1.2, 2, "b"), (9, 10, "a")])
    assert picks.cored_intervals(0.5) == [(0, 2), (9, 10)]


@pytest.mark.parametrize(
    ("depth", "gaps"),
    [
        ([0, 1, 2, 3, 5, 6], [4]),
        ([*range(9), 11, 14, 17, 20], []),
        ([0, 1, 2, 3, 9, 15, 16], [4, 5]),
    ],
)
def test_a_change_of_step_is_no_gap(depth, gaps):
    depth = np.array(depth, float)
    assert list(np.flatnonzero(~joined(depth))) == [0, *gaps]
    top, base = sample_edges(depth)
    assert list(np.flatnonzero(top[1:] > base[:-1]) + 1) == gaps
