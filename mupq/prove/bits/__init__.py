"""Proofs of the kernels that cut, compare and move bits: a symbolic run, and small questions."""
