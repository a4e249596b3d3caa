"""MSA grammar: a lexicon, a tagger, and a pass that puts agreement, case, mood and order right."""
