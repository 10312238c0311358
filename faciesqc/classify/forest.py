"""Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006), as flat arrays.

A node's `links` are its feature and its first child or, for a leaf, -1 and its row of `values`.
Both count from the start of the node's own tree, whose nodes and leaves `sizes` counts.
"""

from itertools import cycle, islice

import numpy as np
from numba import njit

from faciesqc.base.arrays import Array, Floats, Ints
from faciesqc.base.progress import checkpoint
from faciesqc.classify.classifier import Fitted, Predictor, require
from faciesqc.classify.context import curves_and_kinds

ROWS = 4000  # that one tree learns from
# Trees that all had the best features would all fail together, in a well where those mislead.
NARROW = (False, True, False, True, False)  # in turn, whether a tree sees only some kinds
KINDS = 6  # of each curve's features, for a narrow tree
BLOCK = 512  # rows that go down the trees together, and fit the cache

_kernel = njit(nogil=True, cache=True, error_model="numpy")


def grow_forest(x: Floats, y: Ints, trees: int, leaf: int, seed: int) -> Fitted:
    """Each tree learns from its own draw of the rows. `x` has no missing values."""
    rng = np.random.default_rng(seed)
    columns, labels = np.ascontiguousarray(x.T, np.float32), y.astype(np.uint8)
    count, kinds = int(y.max()) + 1, curves_and_kinds(len(columns))[1]
    grown = []
    for narrow in islice(cycle(NARROW), trees):
        checkpoint()
        drawn = np.sort(rng.choice(len(y), min(ROWS, len(y)), replace=False)).astype(np.uint32)
        ranks = rng.permutation(kinds.max() + 1)[kinds]
        features = np.flatnonzero(ranks < (KINDS if narrow else np.inf))
        room, tries = 2 * len(drawn) // leaf + 2, round(1.8 * np.sqrt(len(features)))
        links, spans = np.zeros((2, room, 2), np.int32)
        cuts, tallies = np.zeros(room, np.float32), np.zeros((room, count), np.int32)
        luck = rng.integers(1, 2**62, 1, np.uint64)
        nodes = _grow(
            columns, features, labels, drawn, leaf, tries, luck, links, cuts, tallies, spans
        )
        leaves = np.flatnonzero(links[:nodes, 0] < 0)
        links[leaves, 1] = np.arange(len(leaves))
        shares = tallies[leaves] / (trees * tallies[leaves].sum(axis=1, keepdims=True))
        grown.append(((nodes, len(leaves)), links[:nodes], cuts[:nodes], shares))
    sizes, all_links, all_cuts, values = zip(*grown, strict=True)
    return {
        "sizes": np.array(sizes, np.int64),
        "links": np.concatenate(all_links),
        "cuts": np.concatenate(all_cuts),
        "values": np.concatenate(values, dtype=np.float32),
    }


def forest_predictor(fitted: Fitted) -> Predictor:
    sizes, links, cuts, values = (fitted[name] for name in ("sizes", "links", "cuts", "values"))
    _require_trees(sizes, links, cuts, values)
    width = links[:, 0].max() + 1

    def predict(x: Floats) -> Floats:
        require(x.shape[1] >= width)
        total = np.zeros((len(x), values.shape[1]), np.float32)
        x, spare = np.ascontiguousarray(x, np.float32), np.empty((2, BLOCK), np.uint32)
        for start in range(0, len(x), BLOCK):
            rows = slice(start, start + BLOCK)
            _descend(x[rows], sizes, links, cuts, values, total[rows], spare)
        return total

    return predict


def _require_trees(sizes: Ints, links: Ints, cuts: Floats, values: Floats) -> None:
    """Every descent must move down its own tree, and end in one of that tree's leaves."""
    kinds = [(array.dtype.name, array.ndim) for array in (sizes, links, cuts, values)]
    require(kinds == [("int64", 2), ("int32", 2), ("float32", 1), ("float32", 2)])
    require(sizes.size and sizes.shape[1] == 2 and 0 < sizes.min() <= sizes.max() <= len(cuts))
    require(links.shape == (len(cuts), 2) and [*sizes.sum(axis=0)] == [len(cuts), len(values)])
    nodes, leaves = np.repeat(sizes, sizes[:, 0], axis=0).T
    place = np.arange(len(cuts)) - np.repeat(sizes[:, 0].cumsum() - sizes[:, 0], sizes[:, 0])
    target = links[:, 1]
    inner, leaf = (place < target) & (target < nodes - 1), (target >= 0) & (target < leaves)
    require(np.isfinite(values).all())
    require(np.where(links[:, 0] < 0, leaf, inner).all())


@_kernel
def _uniform(luck: Array) -> float:
    """Marsaglia's xorshift. The state is passed in, so threads do not disturb each other."""
    state = luck[0] ^ (luck[0] << np.uint64(13))
    state ^= state >> np.uint64(7)
    luck[0] = state ^ (state << np.uint64(17))
    return np.int64(luck[0] >> np.uint64(11)) / 2.0**53


@_kernel
def _best_cut(
    columns: Array,
    features: Array,
    y: Array,
    rows: Array,
    total: Array,
    left: Array,
    leaf: int,
    tries: int,
    luck: Array,
) -> tuple[int, float]:
    """Of some cuts at random between two rows, the one that leaves the least Gini impurity."""
    size = len(rows)
    best, feature, cut, tried = 0.0, -1, 0.0, 0
    for _ in range(2 * tries + 4):
        f = features[int(_uniform(luck) * len(features))]
        column = columns[f]
        a, b = column[rows[int(_uniform(luck) * size)]], column[rows[int(_uniform(luck) * size)]]
        if a == b:
            continue
        at = np.float32(a + (b - a) * _uniform(luck))
        for k in range(len(left)):
            left[k] = 0
        for i in range(size):
            left[y[rows[i]]] += column[rows[i]] <= at
        n, low, high = 0, 0, 0
        for k in range(len(left)):
            n += left[k]
            low += left[k] * left[k]
            high += (total[k] - left[k]) * (total[k] - left[k])
        if n < leaf or size - n < leaf:
            continue
        purity = low / n + high / (size - n)
        if purity > best:
            best, feature, cut = purity, f, float(at)
        tried += 1
        if tried == tries:
            break
    return feature, cut


@_kernel
def _grow(
    columns: Array,
    features: Array,
    y: Array,
    rows: Array,
    leaf: int,
    tries: int,
    luck: Array,
    links: Array,
    cuts: Array,
    tallies: Array,
    spans: Array,
) -> int:
    """Breadth first. `rows` is reordered so that each node's rows lie together.

    The caller makes every array, as making them here is slow to compile.
    """
    starts, stops, spare = spans[:, 0], spans[:, 1], tallies[-1]
    starts[0], stops[0] = 0, len(rows)
    node, nodes = 0, 1
    while node < nodes:
        here, total = rows[starts[node] : stops[node]], tallies[node]
        for i in range(len(here)):
            total[y[here[i]]] += 1
        links[node, 0] = -1
        if len(here) >= 2 * leaf and total[y[here[0]]] < len(here):
            links[node, 0], cuts[node] = _best_cut(
                columns, features, y, here, total, spare, leaf, tries, luck
            )
        if links[node, 0] >= 0:
            column, n = columns[links[node, 0]], 0
            for i in range(len(here)):
                row = here[i]
                here[i], here[n] = here[n], row
                n += column[row] <= cuts[node]
            links[node, 1] = nodes
            starts[nodes], stops[nodes] = starts[node], starts[node] + n
            starts[nodes + 1], stops[nodes + 1] = stops[nodes], stops[node]
            nodes += 2
        node += 1
    return nodes


@_kernel
def _descend(
    x: Array, sizes: Array, links: Array, cuts: Array, values: Array, total: Array, spare: Array
) -> None:
    """All rows take a step together, so that the processor need not wait for each one's last.

    Unsigned indices spare numba its test for a negative one.
    """
    at, moving = spare[0], spare[1]
    root, first = 0, 0
    for tree in range(len(sizes)):
        link, cut, leaves = links[root:], cuts[root:], values[first:]
        for i in range(len(x)):
            at[i], moving[i] = 0, i
        count = len(x) if link[0, 0] >= 0 else 0
        while count:
            still = np.uint32(0)
            for place in range(count):
                row = moving[place]
                node = at[row]
                node = np.uint32(link[node, 1] + (x[row, np.uint32(link[node, 0])] > cut[node]))
                at[row], moving[still] = node, row
                still = np.uint32(still + (link[node, 0] >= 0))
            count = int(still)
        for i in range(len(x)):
            leaf = np.uint32(link[at[i], 1])
            for k in range(total.shape[1]):
                total[i, k] += leaves[leaf, k]
        root += sizes[tree, 0]
        first += sizes[tree, 1]
