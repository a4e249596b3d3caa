"""What every part shares: errors, files, arrays, hashing and compiled kernels."""
