"""The recursions along a well, compiled. Rows run from the top down.

`joined[i]` says that row i lies directly under row i - 1. Matrices are (below, above).
"""

import numpy as np
from numba import njit

from faciesqc.base.arrays import Array, Bools, Floats, Ints

_kernel = njit(nogil=True, cache=True, error_model="numpy", fastmath={"contract", "reassoc"})

FORBIDDEN = -1e30  # the score of a contact that must not be called


def upward(probabilities: Floats, joined: Bools, matrix: Floats) -> Floats:
    """Bohling's smoother: w_k is proportional to p_k times the sum over j of t_jk w_j below."""
    weights = _table(probabilities, joined, matrix, np.float64)
    _upward(weights, joined.copy(), matrix.T.astype(np.float64, order="C"))
    return weights.astype(np.float32)


def two_pass(evidence: Floats, joined: Bools, matrix: Floats, start: Floats) -> Floats:
    """The probability of each facies given all the evidence above and below."""
    likelihood = _table(evidence, joined, matrix, np.float32)
    posterior = np.empty_like(likelihood)
    # No contact is quite impossible here, so that contrary evidence can never leave nothing.
    up = np.maximum(matrix, 1e-12).astype(np.float32, order="C")
    start = np.broadcast_to(start, len(matrix)).astype(np.float32)
    _two_pass(likelihood, joined.copy(), up, up.T.copy(), start, posterior)
    return posterior


def best_path(gains: Floats, joined: Bools, contacts: Floats) -> Ints:
    """The facies whose gains, plus the scores of the contacts between them, sum highest."""
    totals = _table(gains, joined, contacts, np.float32)
    calls = np.empty(len(gains), np.int16)
    _best_path(totals, joined.copy(), contacts.T.astype(np.float32, order="C"), calls)
    return calls


def _table(values: Floats, joined: Bools, matrix: Floats, dtype: type) -> Floats:
    """A copy for a kernel to work in, once its sizes are known to agree."""
    if values.shape != (len(joined), len(matrix)) or matrix.shape != (len(matrix), len(matrix)):
        raise ValueError(f"{values.shape} values do not suit {len(joined)} rows and the matrix")
    return values.astype(dtype, order="C")


@_kernel
def _upward(w: Array, joined: Array, into: Array) -> None:
    rows, size = w.shape
    product = np.empty(size)
    for i in range(rows - 2, -1, -1):
        if not joined[i + 1]:
            continue
        total = 0.0
        for k in range(size):
            expected = 0.0
            for j in range(size):
                expected += into[k, j] * w[i + 1, j]
            product[k] = w[i, k] * expected
            total += product[k]
        if total > 0:
            for k in range(size):
                w[i, k] = product[k] / total


@_kernel
def _two_pass(e: Array, joined: Array, up: Array, into: Array, start: Array, out: Array) -> None:
    rows, size = e.shape
    for i in range(rows - 1, -1, -1):
        total = np.float32(0)
        for k in range(size):
            expected = start[k]
            if i + 1 < rows and joined[i + 1]:
                expected = np.float32(0)
                for j in range(size):
                    expected += into[k, j] * out[i + 1, j]
            out[i, k] = expected * e[i, k]
            total += out[i, k]
        for k in range(size):
            out[i, k] /= total
    for i in range(1, rows):
        if not joined[i]:
            continue
        total, scale = np.float32(0), np.float32(0)
        for j in range(size):
            above = np.float32(0)
            for k in range(size):
                above += up[j, k] * e[i - 1, k]
            out[i, j] *= above
            e[i, j] *= above
            total += out[i, j]
            scale += e[i, j]
        for j in range(size):
            out[i, j] /= total
            e[i, j] /= scale


@_kernel
def _best_path(totals: Array, joined: Array, into: Array, calls: Array) -> None:
    rows, size = totals.shape
    for i in range(rows - 2, -1, -1):
        if joined[i + 1]:
            most = totals[i + 1, 0]
            for j in range(size):
                most = max(most, totals[i + 1, j])
            for k in range(size):
                best = totals[i + 1, k] + into[k, k]
                for j in range(size):
                    best = max(best, totals[i + 1, j] + into[k, j])
                totals[i, k] += best - most
    for i in range(rows):
        call, best = 0, -np.inf
        for j in range(size):
            score = totals[i, j] + (into[calls[i - 1], j] if i and joined[i] else 0)
            if score > best:
                call, best = j, score
        calls[i] = call
