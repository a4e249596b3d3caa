"""What the API takes and gives, and the limits on it."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema, model_validator

from dial2msa.text.varieties import AUTO, GROUPS, parse_code
from dial2msa.translate.chunks import MAX_NBEST
from dial2msa.translate.documents.formats import DOCUMENT_SUFFIXES

MAX_BODY_BYTES = 1_000_000
MAX_CHARACTERS = 100_000  # In all the texts of a request, times its nbest.
MAX_TEXTS = 1000
MAX_WORD_CHARACTERS = 100
MAX_MATCHES = 100
MAX_FILE_BYTES = 20_000_000
MAX_FILE_CHARACTERS = 5_000_000
LIMITS = {
    "body_bytes": MAX_BODY_BYTES,
    "characters": MAX_CHARACTERS,
    "texts": MAX_TEXTS,
    "nbest": MAX_NBEST,
    "word_characters": MAX_WORD_CHARACTERS,
    "matches": MAX_MATCHES,
    "file_bytes": MAX_FILE_BYTES,
    "file_characters": MAX_FILE_CHARACTERS,
}
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl", ".json")
FILE_SUFFIXES = (".txt", *TABLE_SUFFIXES, *DOCUMENT_SUFFIXES)
_DIALECT = "Of the text; auto identifies each line."


def _code_or_auto(name: str) -> str:
    return AUTO if name.strip().lower() == AUTO else parse_code(name)


Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
# The schema lists the groups. Any letter case and finer codes pass too.
Dialect = Annotated[
    str,
    Field(max_length=40),
    AfterValidator(_code_or_auto),
    WithJsonSchema({"type": "string", "enum": [AUTO, *GROUPS]}),
]
KeepLatin = Annotated[bool, Field(description="Take no Latin letters for Arabizi.")]


def _request(*examples: dict[str, Any]) -> ConfigDict:
    """A misspelled key is refused, not passed over."""
    return ConfigDict(extra="forbid", json_schema_extra={"examples": list(examples)})


class Texts(BaseModel):
    model_config = _request(
        {"text": "شو بدك تعمل هلق؟"}, {"texts": ["علاش ما جيتيش", "شلونك الحين"]}
    )

    text: Text | None = Field(None, description="One text. Give this or texts.")
    texts: Annotated[list[Text], Field(max_length=MAX_TEXTS)] | None = Field(
        None, description="A batch. Each key of the answer is then a list, in the same order."
    )
    keep_latin: KeepLatin = False

    def batch(self) -> list[str]:
        return self.texts or [] if self.text is None else [self.text]

    def answer(self, **columns: list[Any]) -> dict[str, Any]:
        """Lists for a batch, and single values for one text."""
        return columns if self.text is None else {key: one for key, (one,) in columns.items()}

    def _repeats(self) -> int:
        return 1

    def cost(self) -> int:
        """The work that it asks for, in characters."""
        return sum(len(text) + 1 for text in self.batch()) * self._repeats()

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError('give either "text", a string, or "texts", a list of strings')
        size, most = sum(map(len, self.batch())), MAX_CHARACTERS // self._repeats()
        if size > most:
            raise ValueError(f"{size:,} characters are over the limit of {most:,}; send fewer")
        return self


class TranslateRequest(Texts):
    model_config = _request(
        {"text": "مش عارف اعمل ايه"},
        {"texts": ["شو بدك؟", "هلق جاي"], "dialect": "lev"},
        {"text": "مبيعجبنيش", "explain": True},
    )

    dialect: Dialect = Field(AUTO, description=_DIALECT)
    explain: bool = Field(False, description="Add lines, with the reason for every word.")
    arabic: bool = Field(False, description="Give each reason in Arabic too, as reason_ar.")
    nbest: int = Field(
        1,
        ge=1,
        le=MAX_NBEST,
        description="Versions of each line, in lines. It divides the limit on characters.",
    )

    def _repeats(self) -> int:
        return self.nbest


class Translated(BaseModel):
    msa: str | list[str] = Field(description="The translation, with a line for each line.")
    lines: list[Any] | None = Field(
        None,
        description="With explain or nbest: for each line, its text, msa, dialect, spans and nbest."
        " A span's offsets count Unicode code points within its line.",
    )


class Identified(BaseModel):
    dialect: str | list[str] = Field(
        description="egy, glf, irq, lev, mgr, msa, or other if not Arabic."
    )
    probability: float | list[float] = Field(description="Of that code.")
    probabilities: dict[str, float] | list[dict[str, float]] = Field(description="Of every code.")


class LookupRequest(BaseModel):
    model_config = _request({"word": "وعربيتك"})

    word: str = Field(
        max_length=MAX_WORD_CHARACTERS,
        description="Dialect or MSA; or English, Arabizi or Buckwalter.",
    )
    side: Literal["dialect", "msa"] | None = Field(None, description="Search this side only.")
    dialect: Dialect = Field(AUTO, description="Show this dialect only.")
    limit: int = Field(20, ge=1, le=MAX_MATCHES, description="The most senses to give.")
    keep_latin: KeepLatin = False


class Matches(BaseModel):
    matches: list[dict[str, Any]] = Field(
        description="Best first, as lexicon lookup --json gives them."
    )


class File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    suffix: str = Field(
        description="The end of the file's name, which tells its format.",
        json_schema_extra={"enum": list(FILE_SUFFIXES)},
    )

    @model_validator(mode="after")
    def _check_suffix(self) -> Self:
        self.suffix = self.suffix.lower()
        if self.suffix not in FILE_SUFFIXES:
            raise ValueError(f"the suffix must be one of {' '.join(FILE_SUFFIXES)}")
        return self


class FileRequest(File):
    column: str | None = Field(None, description="Of a table: the column to translate.")
    dialect: Dialect = Field(AUTO, description=_DIALECT)
    keep_latin: KeepLatin = False

    @model_validator(mode="after")
    def _check_column(self) -> Self:
        if (self.suffix in TABLE_SUFFIXES) != bool(self.column):
            raise ValueError("give column for a table, and for no other file")
        return self


class Columns(BaseModel):
    columns: list[str] = Field(description="The names in the header.")
    likeliest: str = Field(description="The column with the most Arabic words.")


class Pair(BaseModel):
    dialect: Text
    msa: Text


class Corrections(BaseModel):
    model_config = _request({"pairs": [{"dialect": "شو بدك؟", "msa": "ماذا تريدين؟"}]})

    pairs: list[Pair] = Field(description="Sentences, each with the keys dialect and msa.")


class Health(BaseModel):
    status: Literal["ok"] = Field(description="The model is loaded before the server answers.")
    version: str = Field(description="Of dial2msa.")
    model: str = Field(description="The checksum of the model.")
    limits: dict[str, int] = Field(description="The most that one request may hold.")


class Refusal(BaseModel):
    detail: str = Field(description="The cause and the fix.")
