"""Proofs about the machine code of an image's kernels, for every input."""
