"""The application: the API, the page, and a page that documents the API."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from dial2msa.io.errors import InputError
from dial2msa.io.pages import render_page
from dial2msa.io.version import __version__
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.translate.translator import Translator
from dial2msa.web.api import api_router
from dial2msa.web.arabic import in_arabic
from dial2msa.web.guard import Guard, refuse_invalid
from dial2msa.web.reference import operations
from dial2msa.web.schemas import FILE_SUFFIXES, LIMITS, TABLE_SUFFIXES

# The browser itself then refuses anything from elsewhere, and any script inside the page.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"


def create_app(translator: Translator, lexicon: Lexicon) -> FastAPI:
    if translator.settings.reverse:
        cause = "translates from MSA; serve a model trained without --reverse"
        raise InputError(cause, translator.folder)
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="dial2msa", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Guard)
    for error in (RequestValidationError, InputError):
        app.add_exception_handler(error, refuse_invalid)
    app.include_router(api_router(translator, lexicon))
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    is_starter = not translator.description["data"]

    def page(template: str, **values: object) -> HTMLResponse:
        html = render_page(template, limits=LIMITS, version=__version__, **values)
        return HTMLResponse(html, headers={"Content-Security-Policy": _POLICY})

    @app.get("/", include_in_schema=False)
    def home() -> HTMLResponse:
        return page(
            "translator.html", is_starter=is_starter, suffixes=FILE_SUFFIXES, tables=TABLE_SUFFIXES
        )

    @app.get("/docs", include_in_schema=False)
    def docs() -> HTMLResponse:
        return page("api.html", operations=list(operations(app.openapi())), in_arabic=in_arabic)

    return app
