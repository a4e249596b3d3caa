"""Ragged arrays, hashing, compiled kernels, memos and threads."""
