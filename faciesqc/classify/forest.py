"""Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006), as flat arrays."""

import numpy as np
from numba import njit

from faciesqc.base.arrays import Array, Floats, Ints
from faciesqc.base.progress import checkpoint
from faciesqc.classify.classifier import Fitted, Predictor, require


def grow_forest(x: Floats, y: Ints, trees: int, leaf: int, rows: int, seed: int, tries: int = 0) -> Fitted:
    """Each tree learns from its own draw of at most `rows` rows. `x` has no missing values."""
    rng = np.random.default_rng(seed)
    columns, labels = np.ascontiguousarray(x.T, np.float32), y.astype(np.uint8)
    count, tries = int(y.max()) + 1, tries or max(2, round(np.sqrt(len(columns))))
    grown = []
    for _ in range(trees):
        checkpoint()
        drawn = np.sort(rng.choice(len(y), min(rows, len(y)), replace=False)).astype(np.uint32)
        room = 2 * len(drawn) // leaf + 2
        tree = np.zeros((room, 2), np.int32), np.zeros(room, np.float32)
        shares = np.zeros((room // 2 + 1, count), np.float32)
        nodes, leaves = _grow(columns, labels, drawn, leaf, tries, rng.integers(2**31), *tree, shares)
        grown.append((tree[0][:nodes].copy(), tree[1][:nodes].copy(), shares[:leaves].copy()))
    links, cuts, values = zip(*grown, strict=True)
    return {
        "sizes": np.array([(len(a), len(b)) for a, b in zip(cuts, values, strict=True)]),
        "links": np.concatenate(links),
        "cuts": np.concatenate(cuts),
        "values": np.concatenate(values) / np.float32(trees),
    }


def forest_predictor(fitted: Fitted) -> Predictor:
    sizes, links, cuts, values = (fitted[name] for name in ("sizes", "links", "cuts", "values"))
    require(len(links) == len(cuts) == sizes[:, 0].sum())

    def predict(x: Floats) -> Floats:
        total = np.zeros((len(x), values.shape[1]), np.float32)
        _descend(np.ascontiguousarray(x, np.float32), sizes, links, cuts, values, total)
        return total

    return predict


@njit(nogil=True, cache=True, error_model="numpy")
def _grow(columns: Array, y: Array, rows: Array, leaf: int, tries: int, seed: int, links: Array, cuts: Array, shares: Array) -> tuple[int, int]:
    np.random.seed(seed)
    count = shares.shape[1]
    spans = np.empty((len(cuts), 2), np.int64)
    spans[0, 0], spans[0, 1] = 0, len(rows)
    total, left = np.empty(count, np.int32), np.empty(count, np.int32)
    spare = np.empty(len(rows), np.uint32)
    node, nodes, leaves = 0, 1, 0
    while node < nodes:
        start, stop = spans[node, 0], spans[node, 1]
        here = rows[start:stop]
        size = len(here)
        for k in range(count):
            total[k] = 0
        for row in here:
            total[y[row]] += 1
        best, feature, cut, tried = 0.0, -1, np.float32(0), 0
        for _ in range(4 * tries if size >= 2 * leaf and total[y[here[0]]] < size else 0):
            f = int(np.random.random() * len(columns))
            column = columns[f]
            a, b = column[here[int(np.random.random() * size)]], column[here[int(np.random.random() * size)]]
            if a == b:
                continue
            at = np.float32(a + (b - a) * np.random.random())
            for k in range(count):
                left[k] = 0
            for row in here:
                left[y[row]] += column[row] <= at
            n, low, high = 0, 0.0, 0.0
            for k in range(count):
                n += left[k]
                low += float(left[k]) * left[k]
                high += float(total[k] - left[k]) * (total[k] - left[k])
            if n < leaf or size - n < leaf:
                continue
            score = low / n + high / (size - n)
            if score > best:
                best, feature, cut = score, f, at
            tried += 1
            if tried == tries:
                break
        if feature < 0:
            links[node, 0], links[node, 1] = -1, leaves
            for k in range(count):
                shares[leaves, k] = total[k] / size
            leaves += 1
        else:
            column = columns[feature]
            n, m = 0, 0
            for row in here:
                goes = column[row] <= cut
                here[n] = row
                spare[m] = row
                n += goes
                m += not goes
            for i in range(m):
                here[n + i] = spare[i]
            links[node, 0], links[node, 1], cuts[node] = feature, nodes, cut
            spans[nodes, 0], spans[nodes, 1] = start, start + n
            spans[nodes + 1, 0], spans[nodes + 1, 1] = start + n, stop
            nodes += 2
        node += 1
    return nodes, leaves


@njit(nogil=True, cache=True)
def _descend(x: Array, sizes: Array, links: Array, cuts: Array, values: Array, total: Array) -> None:
    root, first = 0, 0
    for tree in range(len(sizes)):
        for i in range(len(x)):
            node = root
            while links[node, 0] >= 0:
                node = root + links[node, 1] + (x[i, links[node, 0]] > cuts[node])
            for k in range(total.shape[1]):
                total[i, k] += values[first + links[node, 1], k]
        root += sizes[tree, 0]
        first += sizes[tree, 1]
