"""What a saved model holds, and what it was made from."""

from typing import Any

from dial2msa.io.storage import stored_files
from dial2msa.translate.translator import Translator


def summarize(translator: Translator) -> dict[str, Any]:
    """The manifest without its list of files, and the sizes of the model's parts."""
    knowledge, folder = translator.model.knowledge, translator.folder
    files = stored_files(folder, translator.description).values() if folder else ()
    return {
        "folder": folder and str(folder),
        **{key: value for key, value in translator.description.items() if key != "files"},
        "bytes": sum(path.stat().st_size for path in files),
        "words": knowledge.words.vocabulary.word_count(),
        "source_phrases": knowledge.phrases.sources.row_count(),
        "phrase_pairs": knowledge.phrases.targets.row_count(),
    }
