"""The rules of MSA syntax, as kernels over the records of `grammar.words`."""
