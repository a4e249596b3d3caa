"""Adding pairs to a model: its stored data and the new, and what it learns of them outright."""

from collections.abc import Sequence
from dataclasses import replace

from dial2msa.corpus.pairs import Corpus
from dial2msa.io.arguments import check_path
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import stored_files
from dial2msa.model.corrections import Corrections
from dial2msa.model.save import stored_inputs
from dial2msa.text.tokenize import sentence_key
from dial2msa.training.inputs import Inputs
from dial2msa.translate.memory.edits import Edit, learn_edits, merge_edits
from dial2msa.translate.memory.slots import anonymous
from dial2msa.translate.translator import Translator


def open_base(given: AnyPath | Translator) -> tuple[Translator, Inputs]:
    """A model, and what it was trained on."""
    if isinstance(given, Translator) and given.folder is None:
        if given.inputs is None:
            raise InputError("the base was sent without its training data; save it when training")
        return given, given.inputs
    path = given.folder if isinstance(given, Translator) else given
    check_path(path, "base")
    base = Translator.load(path)  # Without what a Translator was given for its own run.
    if isinstance(given, Translator) and given.description != base.description:
        raise InputError("holds another model than the one that was loaded; load it again", path)
    if base.folder is None or base.description["format_version"] < 2:
        cause = "is a model of format 1, which keeps no training data"
        fix = "train once more on its corpora and the new pairs, or use `translate --memory`"
        raise InputError(f"{cause}; {fix}", path)
    return base, stored_inputs(stored_files(base.folder, base.description), base.description)


def join_inputs(old: Inputs, new: Inputs) -> Inputs:
    """A sentence that is added again loses the translation that it was added with."""
    given = {sentence_key(pair.source) for corpus in new.corpora for pair in corpus.pairs}
    kept = (
        replace(corpus, pairs=[x for x in corpus.pairs if sentence_key(x.source) not in given])
        for corpus in old.added
    )
    return Inputs(
        old.corpora,
        [*old.dev, *new.dev],
        [*old.monolingual, *new.monolingual],
        [*new.entries, *old.entries],  # The first wins.
        [*old.lms, *new.lms],
        old.checksums | new.checksums,
        [*(corpus for corpus in kept if corpus.pairs), *new.corpora],
        [*old.labelled, *new.labelled],
    )


def learn_corrections(base: Translator, corpora: Sequence[Corpus], jobs: int | None) -> Corrections:
    """Each corpus is judged apart: one may be corrections, and another plain translations."""
    pairs = dict.fromkeys(base.corrections.pairs)
    edits = [Edit(*edit) for edit in base.corrections.edits]
    for corpus in corpora:
        rows = [(" ".join(x.source.split()), " ".join(x.target.split())) for x in corpus.pairs]
        rows = [(b, a) if base.settings.reverse else (a, b) for a, b in rows if a and b]
        for row in rows:
            pairs.pop(pair := anonymous(*row), None)
            pairs[pair] = None
        limit = base.settings.max_sentence_words
        short = [row for row in rows if max(side.count(" ") for side in row) < limit]
        translations = base.explain([source for source, _ in short], jobs=jobs)
        edits = merge_edits(edits, learn_edits(translations, [target for _, target in short]))
    return base.corrections._replace(pairs=tuple(pairs), edits=tuple(edits))
