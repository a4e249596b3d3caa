"""The Translator: a model, ready to translate and to identify dialects."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, islice, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np

from dial2msa.arrays.garbage import without_collection
from dial2msa.decode.decoder import Decoder
from dial2msa.decode.decoding import Decoding
from dial2msa.decode.glossary import Term, glossary_terms, read_names, reverse_entries, stored_terms
from dial2msa.decode.model import Model
from dial2msa.decode.settings import Settings
from dial2msa.dialects.identify import CLASSES
from dial2msa.io.arguments import Source, check_path, is_several, paths, sources, wrong_type
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import freeze
from dial2msa.model.corrections import Corrections, stored_corrections
from dial2msa.model.folder import load_model
from dial2msa.text.latin import has_latin, latin_lines
from dial2msa.text.varieties import AUTO, GROUPS, OTHER, group_of
from dial2msa.translate.chunks import Dialects, batched, by_dialect, listed, map_chunks, several
from dial2msa.translate.explain import Translation, explain
from dial2msa.translate.memory.edits import Edit, Reviser
from dial2msa.translate.memory.merge import Result, Work, join_explained, join_texts, with_memory
from dial2msa.translate.memory.store import Memory, read_memory

if TYPE_CHECKING:
    from dial2msa.arabizi.reader import ArabiziReader, Transliteration
    from dial2msa.training.inputs import Inputs

Batches = Iterable[list[str]]


class Identification(NamedTuple):
    dialect: str  # A group's code, "msa", or "other" for a line that is not Arabic.
    probability: float
    probabilities: dict[str, float]


class Translator:
    """Threads may share it, and it can be sent to other processes."""

    def __init__(
        self,
        model: Model,
        description: Mapping[str, Any],
        folder: Path | None = None,
        terms: Sequence[Term] = (),
        corrections: Corrections | None = None,
        inputs: "Inputs | None" = None,
    ) -> None:
        self.inputs = inputs  # Of a model that has no folder to keep them in.
        self.model, self.description, self.folder, self._terms = model, description, folder, terms
        self.settings = Settings(**description["settings"])
        self._decoder = Decoder(model, self.settings, terms)
        self.corrections = corrections or Corrections()
        self._memory = Memory(self.corrections.pairs)
        self._reviser = Reviser(starmap(Edit, self.corrections.edits))

    @classmethod
    def load(
        cls,
        path: AnyPath | None = None,
        lexicons: Source = (),
        keep: AnyPath | Iterable[AnyPath] = (),
        memory: Source = (),
    ) -> "Translator":
        """The model in a folder, "starter", or the default: that of `setup`, or else the starter.

        The entries of `lexicons` win over it, and the names in the files of `keep` stay.
        A sentence of a corpus in `memory` gets its stored translation.
        """
        from dial2msa.lexicon.files import read_lexicon
        from dial2msa.model.starter import load_named

        check_path(path, "the model")
        entries = read_lexicon(*sources(lexicons, "lexicons"))
        names = [name for each in paths(keep, "keep") for name in read_names(each)]
        pairs = read_memory(memory)

        def load(folder: AnyPath) -> "Translator":
            model, manifest = load_model(folder)
            is_reverse, stored = (
                manifest["settings"]["reverse"],
                stored_corrections(folder, manifest),
            )
            terms = [*names, *glossary_terms(reverse_entries(entries) if is_reverse else entries)]
            given = tuple(pair[::-1] if is_reverse else pair for pair in pairs)
            corrections = stored._replace(pairs=stored.pairs + given)
            return cls(model, manifest, Path(folder).resolve(), terms, corrections)

        return load_named(path, load)

    def __reduce__(self) -> tuple[Any, ...]:
        """A saved model travels as its path, and each process loads it."""
        if self.folder is None:
            return _rebuild, (self.model, self.description, self._terms, self.corrections)
        checksum = self.description["checksum"]
        return _reopen, (self.folder, checksum, tuple(self._terms), self.corrections)

    def _group(self, dialect: str | None) -> int | None:
        if not isinstance(dialect, str | None):
            raise wrong_type("dialect", "a code such as egy", dialect)
        if dialect is not None and dialect.strip().lower() != AUTO:
            return GROUPS.index(group_of(dialect))
        if self.settings.reverse:  # MSA does not tell which dialect is wanted.
            return GROUPS.index(max(GROUPS, key=self.description["pairs"].get))
        return None

    def _search(
        self, read: Mapping[int, "Transliteration"], group: int | None
    ) -> tuple[Decoding, dict[int, "Transliteration"]]:
        """The search through the rows that were `read` as Arabizi, and the spellings that win."""
        from dial2msa.translate.arabizi import as_chosen, rivals_of

        alone = dict(enumerate(read.values()))
        texts = [each.text for each in alone.values()]
        decoding = self._decoder.decode(texts, group, rivals_of(alone))
        return decoding, dict(zip(read, as_chosen(alone, decoding).values(), strict=True))

    def _decoded(
        self,
        group: int | None,
        keep_latin: bool,
        finish: Callable[[Decoding], list[Result]],
        retype: Callable[["Transliteration", Result], Result],
    ) -> Work[Result]:
        """Arabizi is searched apart, since its rival spellings would slow every other line."""

        def work(lines: list[str]) -> list[Result]:
            if keep_latin or not (read := self._read_latin(lines, group)):
                return finish(self._decoder.decode(lines, group))
            rest = [line for row, line in enumerate(lines) if row not in read]
            others = iter(finish(self._decoder.decode(rest, group)) if rest else ())
            decoding, read = self._search(read, group)
            found = dict(zip(read, map(retype, read.values(), finish(decoding)), strict=True))
            return [found[row] if row in found else next(others) for row in range(len(lines))]

        return work

    def _explain(self, dialect: str | None, nbest: int, keep_latin: bool) -> Work[Translation]:
        def finish(decoding: Decoding) -> list[Translation]:
            found = explain(decoding, nbest)
            return list(map(self._reviser.revise, found)) if self._reviser.edits else found

        def retype(read: "Transliteration", found: Translation) -> Translation:
            from dial2msa.translate.arabizi import as_typed

            return as_typed(read, found)

        return self._decoded(self._group(dialect), keep_latin, finish, retype)

    def _translate(self, dialect: str | None, keep_latin: bool) -> Work[str]:
        """Edits need spans, which take longer, so only the lines that may have one get them."""
        careful = self._explain(dialect, 1, keep_latin)
        quick = self._decoded(self._group(dialect), keep_latin, Decoding.texts, lambda _, msa: msa)

        def work(lines: list[str]) -> list[str]:
            edited = list(filter(self._reviser.may_apply, lines))
            edited += [] if keep_latin else [lines[row] for row in latin_lines(lines)]
            revised = {each.text: each.msa for each in careful(edited)} if edited else {}
            return list(map(revised.get, lines, quick(lines)))

        return work if self._reviser.edits else quick

    @cached_property
    def arabizi(self) -> "ArabiziReader":
        """Made at the first line in Latin letters, so that Arabic script pays nothing for it."""
        from dial2msa.translate.arabizi import make_reader

        terms = (term.dialect for term in (*self._terms, *stored_terms(self.model.glossary)))
        kept = list(filter(has_latin, terms))
        return make_reader(self.model.tables, self.corrections.spellings, kept)

    def _read_latin(
        self, lines: list[str], group: int | None, is_presumed: bool = False
    ) -> dict[int, "Transliteration"]:
        """The rows that are Arabizi, with their spellings."""
        if not (rows := latin_lines(lines)) or (self.settings.reverse and not is_presumed):
            return {}
        code = None if group is None else GROUPS[group]
        found = self.arabizi.read([lines[row] for row in rows], code, is_presumed)
        return {rows[at]: each for at, each in found.items()}

    def _read_arabizi(
        self, lines: list[str], dialect: str | None = AUTO
    ) -> dict[int, "Transliteration"]:
        """The rows that may be Arabizi, with the spellings that their best translations take."""
        group = self._group(dialect)
        read = self._read_latin(lines, None if dialect in (None, AUTO) else group, True)
        return self._search(read, group)[1] if read and not self.settings.reverse else read

    def transliterate_batches(
        self, batches: Batches, dialect: str | None = AUTO, jobs: int | None = None
    ) -> Iterator[list[str]]:
        def work(lines: list[str]) -> list[str]:
            read = self._read_arabizi(lines, dialect)
            return [read[row].spelled() if row in read else x for row, x in enumerate(lines)]

        self._group(dialect)  # An unknown one is refused, whatever the lines hold.
        return map_chunks(work, batches, jobs)

    def translate_batches(
        self,
        batches: Batches,
        dialect: str | None = AUTO,
        jobs: int | None = None,
        keep_latin: bool = False,
    ) -> Iterator[list[str]]:
        """Results in order, in batches of their own. An empty batch stops the reading ahead."""
        work = self._translate(dialect, keep_latin)
        return map_chunks(with_memory(self._memory, work, join_texts), batches, jobs)

    def explain_batches(
        self,
        batches: Batches,
        dialect: str | None = AUTO,
        nbest: int = 1,
        jobs: int | None = None,
        keep_latin: bool = False,
    ) -> Iterator[list[Translation]]:
        work = self._explain(dialect, nbest, keep_latin)
        return map_chunks(with_memory(self._memory, work, join_explained), batches, jobs, nbest)

    def identify_batches(
        self, batches: Batches, jobs: int | None = None, keep_latin: bool = False
    ) -> Iterator[list[Identification]]:
        def work(lines: list[str]) -> list[Identification]:
            read = {} if keep_latin else self._read_latin(lines, None)
            lines = [read[row].text if row in read else x for row, x in enumerate(lines)]
            source, _, chances = self._decoder.read(lines, None)
            is_other = source.is_other[:, None]
            return list(map(_identification, np.hstack([chances * ~is_other, is_other]).tolist()))

        return map_chunks(work, batches, jobs)

    def stream(
        self,
        texts: Iterable[str],
        dialect: Dialects = AUTO,
        jobs: int | None = None,
        keep_latin: bool = False,
    ) -> Iterator[str]:
        """`translate`, holding only a few chunks for each thread."""
        batches = batched(several(texts), jobs)
        if is_several(dialect):
            return _labelled(
                partial(self.translate, jobs=jobs, keep_latin=keep_latin), batches, iter(dialect)
            )
        code: Any = dialect
        return chain.from_iterable(self.translate_batches(batches, code, jobs, keep_latin))

    @overload
    def translate(  # type: ignore[overload-overlap]
        self,
        texts: str,
        dialect: Dialects = AUTO,
        jobs: int | None = None,
        keep_latin: bool = False,
    ) -> str: ...
    @overload
    def translate(
        self,
        texts: Iterable[str],
        dialect: Dialects = AUTO,
        jobs: int | None = None,
        keep_latin: bool = False,
    ) -> list[str]: ...
    def translate(
        self,
        texts: str | Iterable[str],
        dialect: Dialects = AUTO,
        jobs: int | None = None,
        keep_latin: bool = False,
    ) -> str | list[str]:
        """The MSA of a text, or of each of several. Each line of a text is translated apart.

        A line that surely is Arabizi is translated too, unless `keep_latin` is set.
        """
        return _by_line(
            texts, dialect, partial(self.translate_batches, jobs=jobs, keep_latin=keep_latin)
        )

    @overload
    def transliterate(  # type: ignore[overload-overlap]
        self, texts: str, dialect: Dialects = AUTO, jobs: int | None = None
    ) -> str: ...
    @overload
    def transliterate(
        self, texts: Iterable[str], dialect: Dialects = AUTO, jobs: int | None = None
    ) -> list[str]: ...
    def transliterate(
        self, texts: str | Iterable[str], dialect: Dialects = AUTO, jobs: int | None = None
    ) -> str | list[str]:
        """The Arabizi of a text, or of each of several, as dialect in Arabic script."""
        return _by_line(texts, dialect, partial(self.transliterate_batches, jobs=jobs))

    @without_collection()
    def explain(
        self,
        lines: Iterable[str],
        dialect: Dialects = AUTO,
        nbest: int = 1,
        jobs: int | None = None,
        keep_latin: bool = False,
    ) -> list[Translation]:
        """Each line's translation with the reason for each span, and its `nbest` best versions."""

        def work(share: list[str], code: str | None) -> list[Translation]:
            return list(chain(*self.explain_batches([share], code, nbest, jobs, keep_latin)))

        return by_dialect(work, listed(lines), dialect)

    def identify(
        self, lines: Iterable[str], jobs: int | None = None, keep_latin: bool = False
    ) -> list[Identification]:
        """The likeliest variety of each line. It is "other" for one that is not Arabic."""
        return list(chain(*self.identify_batches([listed(lines)], jobs, keep_latin)))


def _by_line(
    texts: str | Iterable[str], dialect: Dialects, run: Callable[[Batches, str | None], Batches]
) -> str | list[str]:
    def work(share: list[str], code: str | None) -> list[str]:
        if all(isinstance(text, str) and "\n" not in text for text in share):
            return list(chain(*run([share], code)))
        parts = [text.split("\n") if isinstance(text, str) else [text] for text in share]
        done = chain(*run([list(chain(*parts))], code))
        return ["\n".join([next(done) for _ in lines]) for lines in parts]

    results = by_dialect(work, listed(texts), dialect)
    return results[0] if isinstance(texts, str) else results


def _labelled(
    translate: Callable[..., Any], batches: Batches, dialects: Iterator[str | None]
) -> Iterator[str]:
    for batch in batches:
        yield from translate(batch, islice(dialects, len(batch)))
    for _ in dialects:
        raise InputError("there are more dialects than texts; give one for each text")


def _identification(chances: list[float]) -> Identification:
    best, codes = max(chances), (*CLASSES, OTHER)
    return Identification(codes[chances.index(best)], best, dict(zip(codes, chances, strict=True)))


def _rebuild(
    model: Model, description: Mapping[str, Any], terms: Sequence[Term], corrections: Corrections
) -> Translator:
    return Translator(freeze(model), description, None, terms, corrections)


@lru_cache(4)
def _reopen(
    folder: Path, checksum: str, terms: Sequence[Term], corrections: Corrections
) -> Translator:
    model, manifest = load_model(folder)
    if manifest["checksum"] != checksum:
        raise InputError("holds another model than the one that was loaded; load it again", folder)
    return Translator(model, manifest, folder, terms, corrections)
