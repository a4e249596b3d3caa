"""Analysis of dialect words and generation of their MSA forms."""
