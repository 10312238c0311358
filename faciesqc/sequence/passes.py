"""The recursions along a well. Rows run from the top down.

`joined[i]` says that row i lies directly under row i - 1. Matrices are (below, above).
"""

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints

FORBIDDEN = -1e30  # the score of a contact that must not be called


def upward(probabilities: Floats, joined: Bools, matrix: Floats) -> Floats:
    """Bohling's smoother: w_k is proportional to p_k times the sum over j of t_jk w_j below."""
    from faciesqc.sequence import kernels

    weights = _table(probabilities, joined, matrix, np.float64)
    kernels.upward(weights, joined.copy(), matrix.T.astype(np.float64, order="C"))
    return weights.astype(np.float32)


def two_pass(evidence: Floats, joined: Bools, matrix: Floats, start: Floats) -> Floats:
    """The probability of each facies given all the evidence above and below."""
    from faciesqc.sequence import kernels

    likelihood = _table(evidence, joined, matrix, np.float32)
    posterior = np.empty_like(likelihood)
    # No contact is quite impossible here, so that contrary evidence can never leave nothing.
    up = np.maximum(matrix, 1e-12).astype(np.float32, order="C")
    start = np.broadcast_to(start, len(matrix)).astype(np.float32)
    kernels.two_pass(likelihood, joined.copy(), up, up.T.copy(), start, posterior)
    return posterior


def best_path(gains: Floats, joined: Bools, contacts: Floats) -> Ints:
    """The facies whose gains, plus the scores of the contacts between them, sum highest."""
    from faciesqc.sequence import kernels

    totals = _table(gains, joined, contacts, np.float32)
    calls = np.empty(len(gains), np.int16)
    kernels.best_path(totals, joined.copy(), contacts.T.astype(np.float32, order="C"), calls)
    return calls


def _table(values: Floats, joined: Bools, matrix: Floats, dtype: type) -> Floats:
    """A copy for a kernel to work in, once its sizes are known to agree."""
    if values.shape != (len(joined), len(matrix)) or matrix.shape != (len(matrix), len(matrix)):
        raise ValueError(f"{values.shape} values do not suit {len(joined)} rows and the matrix")
    return values.astype(dtype, order="C")
