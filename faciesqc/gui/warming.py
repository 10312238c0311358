"""Slow first uses, made on a thread while the user is still choosing files."""

from importlib import import_module

import numpy as np

from faciesqc.base.progress import checkpoint


def warm_up() -> None:
    """Import the readers, and load or compile the kernels that a matrix edit runs."""
    for module in ("study.load", "report.tables", "sequence.passes"):
        import_module(f"faciesqc.{module}")
        checkpoint()
    from faciesqc.sequence.passes import best_path, two_pass, upward

    even, joined = np.full((2, 2), 0.5), np.array([False, True])
    two_pass(even, joined, even, even[0])
    for kernel in (best_path, upward):
        checkpoint()
        kernel(even, joined, even)
