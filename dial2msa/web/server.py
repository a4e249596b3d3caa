"""Running the application on a port."""

import gc
import logging
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

from dial2msa.io.errors import InputError
from dial2msa.io.extras import require
from dial2msa.io.files import AnyPath
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.sources import SHIPPED
from dial2msa.translate.translator import Translator

_WARM_UP = ("مش عارف اعمل ايه", "أعلنت الوزارة أن الاجتماع سيعقد غدا", "el modarres shara7")
_SHUTDOWN_SECONDS = 5
# Each kernel call gives up the GIL. Beside a long request, Python's 5 ms to regain it add up.
_SWITCH_SECONDS = 0.0002
_log = logging.getLogger(__name__)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        fix = "choose another --port or --host"
        raise InputError(f"cannot listen on {host}, port {port}: {cause}; {fix}") from error
    # asyncio does not set this on a socket made here, and each answer would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(model: AnyPath | None, lexicons: Sequence[AnyPath], host: str, port: int) -> None:
    """Answer until interrupted. `lexicons` win over the model, and are searched first."""
    require("fastapi", "serve")
    uvicorn = require("uvicorn", "serve")
    from dial2msa.web.app import create_app
    from dial2msa.web.connection import Connection

    with _listen(host, port) as listener:  # First, so that a busy port is told at once.
        translator = Translator.load(model, lexicons)
        app = create_app(translator, Lexicon.load(*lexicons, SHIPPED))
        translator.explain(_WARM_UP, nbest=2)  # No client waits for a kernel to compile.
        config = uvicorn.Config(
            app,
            http=Connection,
            access_log=False,  # A URL may hold text.
            log_level="warning",
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        sys.setswitchinterval(_SWITCH_SECONDS)
        config.load()
        gc.freeze()  # Or each full collection would hold up all clients to walk the lexicon.
        name = f"[{host}]" if ":" in host else host
        _log.info("Serving at http://%s:%d (Ctrl-C stops it)", name, listener.getsockname()[1])
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
