"""Standard spelling for the output: hamza on alif, ة and ى."""
