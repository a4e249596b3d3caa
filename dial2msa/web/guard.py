"""What stands around every request: a cap on its size, and errors that hold none of its text."""

import logging
import traceback
from typing import Any

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dial2msa.io.errors import InputError
from dial2msa.web.schemas import MAX_BODY_BYTES, MAX_FILE_BYTES

_log = logging.getLogger(__name__)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # Every body that is parsed is JSON, though `curl -d` and urllib label it a form.
        MutableHeaders(scope=scope)["content-type"] = "application/json"
        size, most = 0, MAX_FILE_BYTES if scope["path"].startswith("/file") else MAX_BODY_BYTES

        async def receive_within_limit() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > most:
                cause = f"the request is over {most:,} bytes"
                raise HTTPException(413, f"{cause}; send it in parts")
            return message

        try:
            await self._app(scope, receive_within_limit, send)
        except ClientDisconnect:
            pass
        except Exception as error:
            # An exception's message may quote the text, so only its type and place are logged.
            place = "".join(traceback.format_tb(error.__traceback__))
            _log.error("A request failed with %s:\n%s", type(error).__name__, place)
            failure = JSONResponse({"detail": "the server failed; see its log"}, 500)
            await failure(scope, receive, send)


def _describe(fault: dict[str, Any]) -> str:
    is_no_object = fault["loc"] == ("body",) and fault["type"] != "value_error"
    if is_no_object or fault["type"] == "json_invalid":
        return 'the body must be a JSON object, such as {"text": "..."}'
    place = ".".join(str(part)[:40] for part in fault["loc"][1:])
    cause = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {cause}" if place else cause


async def refuse_invalid(request: Request, error: Any) -> JSONResponse:
    """One sentence, where FastAPI would send the whole input back."""
    detail = str(error) if isinstance(error, InputError) else _describe(error.errors()[0])
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, 422)
