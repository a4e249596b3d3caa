"""Translation with the steps around it: by model or by lookup, then into a dialect or vowelled."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from dial2msa.io.files import AnyPath
from dial2msa.text.varieties import AUTO, MSA, parse_code

if TYPE_CHECKING:
    from dial2msa.lexicon.lookup import Lexicon
    from dial2msa.translate.translator import Translator

Step = Callable[[Iterable[list[str]]], Iterator[list[str]]]


@dataclass
class Pipeline:
    model: AnyPath | None = None
    dialect: str = AUTO
    lexicons: Sequence[AnyPath] = ()
    to: str | None = None
    lookup_only: bool = False
    jobs: int | None = None
    keep: Sequence[AnyPath] = ()
    memory: Sequence[AnyPath] = ()
    keep_latin: bool = False

    def __post_init__(self) -> None:
        self.dialect = AUTO if self.dialect.lower() == AUTO else parse_code(self.dialect)
        self.to = None if not self.to or self.to.lower() == MSA else parse_code(self.to)

    @cached_property
    def translator(self) -> "Translator":
        from dial2msa.translate.translator import Translator

        return Translator.load(self.model, self.lexicons, self.keep, self.memory)

    @cached_property
    def _lexicon(self) -> "Lexicon":
        from dial2msa.lexicon.lookup import Lexicon
        from dial2msa.lexicon.sources import load_entries

        paths: Sequence[AnyPath | None] = self.lexicons or (None,)
        entries = load_entries(*paths)
        return Lexicon((entry for entry in entries if entry.msa), lazy=True)

    def _by_model(self, dialect: str) -> Step:
        translate = self.translator.translate_batches
        return partial(translate, dialect=dialect, jobs=self.jobs, keep_latin=self.keep_latin)

    def _steps(self) -> Iterator[Step]:
        if self.lookup_only:
            from dial2msa.lexicon.word_for_word import word_for_word
            from dial2msa.translate.memory.merge import join_texts, with_memory
            from dial2msa.translate.memory.store import Memory, read_memory

            look_up = word_for_word(
                self._lexicon if self.lexicons else None,
                None if self.dialect == AUTO else self.dialect,
            )
            memory = Memory(read_memory(self.memory))
            yield partial(map, with_memory(memory, look_up.lines, join_texts))
        elif self.translator.settings.reverse:
            yield self._by_model(self.to or self.dialect)
            return
        else:
            yield self._by_model(self.dialect)
        if self.to:
            from dial2msa.lexicon.into_dialect import into_dialect

            yield partial(map, into_dialect(self._lexicon, self.to).lines)

    def stream(self, batches: Iterable[list[str]]) -> Iterator[list[str]]:
        """The lines in order, batched anew. All before an empty batch are answered at once."""
        for step in self._steps():
            batches = step(batches)
        yield from batches
