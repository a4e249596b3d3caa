"""What a saved model holds, and what it was made from."""

from typing import Any

from dial2msa.io.storage import stored_files
from dial2msa.model.folder import Opened

_HOLDS = {
    1: "words and phrases of its training text; share it as you would that text",
    2: "its training text, less mentions, links and numbers; share it as you would that text",
}


def summarize(opened: Opened) -> dict[str, Any]:
    """The manifest without its list of files, and the sizes of the model's parts."""
    tables, folder = opened.model.tables, opened.folder
    files = stored_files(folder, opened.description).values() if folder else ()
    return {
        "folder": folder and str(folder),
        **{key: value for key, value in opened.description.items() if key != "files"},
        "holds": _HOLDS[opened.description.get("format_version", 2)],
        "bytes": sum(path.stat().st_size for path in files),
        "words": tables.words.vocabulary.word_count(),
        "source_phrases": tables.phrases.sources.row_count(),
        "phrase_pairs": tables.phrases.targets.row_count(),
    }
