"""The JSON API."""

import json
from functools import cache, partial
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from dial2msa.arabizi.lookup import with_arabizi
from dial2msa.io.version import __version__
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.text.latin import latin_lines
from dial2msa.text.varieties import AUTO
from dial2msa.translate.explain import Translation
from dial2msa.translate.translator import Translator
from dial2msa.web import files, schemas
from dial2msa.web.arabic import in_arabic
from dial2msa.web.batcher import Batcher
from dial2msa.web.lanes import Lane, Lanes

_BYTES = "application/octet-stream"
_FILE = {"content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}}}
_TAKES_FILE: dict[str, Any] = {"openapi_extra": {"requestBody": _FILE}}
_GIVES_FILE: dict[str, Any] = {"response_class": Response, "responses": {200: _FILE}}


def _attachment(content: bytes, name: str) -> Response:
    """Never a page of this server, whatever it holds."""
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(content, media_type=_BYTES, headers=headers)


def _line_json(line: Translation, arabic: bool) -> dict[str, Any]:
    value: dict[str, Any] = line.to_json()
    for span in value["spans"] if arabic else ():
        span["reason_ar"] = in_arabic(span["reason"])
    return value


def _explained(translator: Translator, request: schemas.TranslateRequest) -> Response:
    """Megabytes of JSON are written here, since the event loop would hold up every client."""
    parts = [text.split("\n") for text in request.batch()]
    lines = [line for part in parts for line in part]
    done = iter(translator.explain(lines, request.dialect, request.nbest, 1, request.keep_latin))
    texts = [list(islice(done, len(part))) for part in parts]
    answer = request.answer(
        msa=["\n".join(line.msa for line in text) for text in texts],
        lines=[[_line_json(line, request.arabic) for line in text] for text in texts],
    )
    content = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
    return Response(content, media_type="application/json")


def api_router(translator: Translator, lexicon: Lexicon) -> APIRouter:
    refusal = {"model": schemas.Refusal}
    router = APIRouter(responses={413: refusal, 422: refusal})

    lanes = Lanes()

    @cache
    def batcher(dialect: str, keep_latin: bool, lane: Lane) -> Batcher:
        def work(texts: list[str]) -> list[str]:
            return translator.translate(texts, dialect, jobs=1, keep_latin=keep_latin)

        return Batcher(partial(lane.run, work))

    @router.post("/translate", response_model=schemas.Translated, response_model_exclude_unset=True)
    async def translate(request: schemas.TranslateRequest) -> Any:
        """Translate one text or a batch to MSA."""
        lane = lanes.of(request.cost())
        if request.explain or request.nbest > 1:
            return await lane.run(_explained, translator, request)
        shared = batcher(request.dialect, request.keep_latin, lane)
        return request.answer(msa=await shared.translate(request.batch()))

    @router.post("/identify", response_model=schemas.Identified)
    async def identify(request: schemas.Texts) -> dict[str, Any]:
        """Name the dialect of each text as a whole."""
        lines = [text.replace("\n", " ") for text in request.batch()]
        work = partial(translator.identify, lines, jobs=1, keep_latin=request.keep_latin)
        found = await lanes.of(request.cost()).run(work)
        keys = schemas.Identified.model_fields
        return request.answer(**{key: [getattr(each, key) for each in found] for key in keys})

    @router.post("/lookup", response_model=schemas.Matches)
    def lookup(request: schemas.LookupRequest) -> dict[str, Any]:
        """Look a word up in either direction, whatever its spelling, inflection and clitics."""
        variety = None if request.dialect == AUTO else request.dialect
        look_up = partial(lexicon.lookup, side=request.side, variety=variety, limit=request.limit)
        if request.keep_latin or not latin_lines([request.word]):
            matches = look_up(request.word)
        else:
            matches = with_arabizi(translator.arabizi, look_up, request.word, request.limit)
        return {"matches": [match.to_json() for match in matches]}

    @router.get("/lookup", response_model=schemas.Matches)
    def lookup_by_query(request: Annotated[schemas.LookupRequest, Query()]) -> dict[str, Any]:
        """As POST /lookup, with the same keys in the query string."""
        return lookup(request)

    @router.post("/file", **_TAKES_FILE, **_GIVES_FILE)
    async def file(query: Annotated[schemas.FileRequest, Query()], sent: Request) -> Response:
        """Translate the file that is the request's body, and give it back in its own format."""
        done = await lanes.files.run(files.translate_file, translator, query, await sent.body())
        return _attachment(done, f"msa{query.suffix}")

    @router.post("/file/columns", **_TAKES_FILE)
    async def columns(query: Annotated[schemas.File, Query()], sent: Request) -> schemas.Columns:
        """Name the columns of the table that is the request's body."""
        return await lanes.files.run(files.table_columns, query.suffix, await sent.body())

    @router.post("/corrections", **_GIVES_FILE)
    def corrections(request: schemas.Corrections) -> Response:
        """Write sentence pairs as a CSV file, for a translation memory or for training."""
        return _attachment(files.corpus_file(request.pairs), "corrections.csv")

    @router.get("/health")
    async def health() -> schemas.Health:
        """Say that the server is ready, with which model and limits."""
        model = translator.description.get("checksum", "")
        return schemas.Health(status="ok", version=__version__, model=model, limits=schemas.LIMITS)

    return router
