"""The compiled loops behind `passes`, apart so that numba is imported only when they are run."""

import numpy as np
from numba import njit

from faciesqc.base.arrays import Array

_kernel = njit(nogil=True, cache=True, error_model="numpy", fastmath={"contract", "reassoc"})


@_kernel
def upward(w: Array, joined: Array, into: Array) -> None:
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
def two_pass(e: Array, joined: Array, up: Array, into: Array, start: Array, out: Array) -> None:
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
def best_path(totals: Array, joined: Array, into: Array, calls: Array) -> None:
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
