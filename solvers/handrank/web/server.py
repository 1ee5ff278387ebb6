"""Serves the page on this machine's loopback address, and routes its requests."""

import json
import os
import socket
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from secrets import token_urlsafe
from threading import Thread
from types import FrameType
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route

from handrank.api.page_support import with_hands_set
from handrank.errors import InputError
from handrank.feedback import listening, option
from handrank.showing.html import page_styles
from handrank.web.asking import PageForm
from handrank.web.games import GameShelf
from handrank.web.guards import Guard
from handrank.web.jobs import KeptAnswers, PageJob, PageListener
from handrank.web.parts import PARTS
from handrank.web.uploads import MAX_BATCH_BYTES, Uploads

DEFAULT_PORT = 8752
MAX_QUESTION_BYTES = 3_000_000

_HOST = "127.0.0.1"
_LAST_PORT = 65535
_STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
}
"""These are not left to `mimetypes`, which on Windows may call a script plain text."""


class _PatientServer(uvicorn.Server):
    """Ignores a second Ctrl-C, which would cut short the clean-up, with a traceback."""

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:
            super().handle_exit(sig, frame)


class PageServer:
    """The server of one run. Once it is made, its port is open, and requests wait for `run`."""

    def __init__(
        self, plugins: Sequence[str] = (), port: int = DEFAULT_PORT, opens_browser: bool = True
    ) -> None:
        self._shelf = GameShelf(plugins)
        self._socket = _listening_socket(port)
        self._opens_browser = opens_browser
        self._uploads = Uploads()
        self._kept = KeptAnswers()
        self._static_files = {
            path.relative_to(_STATIC).as_posix(): path
            for path in _STATIC.rglob("*")
            if path.suffix in _MEDIA_TYPES
        }

        token = token_urlsafe(24)
        _, open_port = self._socket.getsockname()
        self.address = f"http://{_HOST}:{open_port}/{token}/"
        app = Starlette(
            routes=[Mount(f"/{token}", routes=self._routes())],
            exception_handlers={InputError: _refusal, ClientDisconnect: _refusal},
            lifespan=self._lifespan,
        )
        config = uvicorn.Config(
            Guard(app, token, open_port),
            log_level="error",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        self._server = _PatientServer(config)

    def run(self) -> None:
        """Serves until Ctrl-C."""
        if self._opens_browser:  # A browser that runs in the terminal would never return.
            Thread(target=webbrowser.open, args=(self.address,), daemon=True).start()
        self._server.run(sockets=[self._socket])

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            self._uploads.delete_all()

    def _routes(self) -> list[Route]:
        return [
            Route("/games", self._games),
            Route("/plugin-versions", self._plugin_versions),
            Route("/ask/{part}", self._ask, methods=["POST"]),
            Route("/set-hands", self._set_hands, methods=["POST"]),
            Route("/batches", self._new_batch, methods=["POST"]),
            Route("/batches/{batch}", self._upload, methods=["POST"]),
            Route("/saved/{key}", self._saved_page),
            Route("/page.css", self._page_styles),
            Route("/{name:path}", self._static_file),
        ]

    def _games(self, request: Request) -> Response:
        return JSONResponse(self._shelf.describe_all())

    def _plugin_versions(self, request: Request) -> Response:
        return JSONResponse(self._shelf.plugin_versions())

    async def _ask(self, request: Request) -> Response:
        part = PARTS.get(request.path_params["part"])
        if part is None:
            raise HTTPException(404)
        job = PageJob(part, await self._form_of(request), self._kept)
        lines = job.lines(is_server_stopping=lambda: self._server.should_exit)
        return StreamingResponse(lines, media_type="application/x-ndjson")

    async def _set_hands(self, request: Request) -> Response:
        """Replies with a range's new text, once some cells of its grid have been clicked."""
        form = await self._form_of(request)
        try:
            weight = float(form["weight"])
        except ValueError:
            raise InputError("expected a weight from 0 to 1") from None

        def new_text() -> str:
            with listening(PageListener()):
                hands = form["hands"].split()
                return with_hands_set(form.game(), "the text", form["text"], hands, weight)

        return JSONResponse({"text": await run_in_threadpool(new_text)})

    async def _new_batch(self, request: Request) -> Response:
        return JSONResponse({"batch": self._uploads.new_batch(), "mostBytes": MAX_BATCH_BYTES})

    async def _upload(self, request: Request) -> Response:
        name = request.query_params.get("name", "")
        try:
            saved = await self._uploads.save(request.path_params["batch"], name, request.stream())
        except OSError as error:
            raise InputError(f"this file couldn't be kept: {error.strerror}") from None
        return JSONResponse({"name": saved})

    def _saved_page(self, request: Request) -> Response:
        page = self._kept.page_of(request.path_params["key"])
        if page is None:
            raise HTTPException(404, "This answer is no longer kept. Reload the page.")
        as_download = {"Content-Disposition": 'attachment; filename="handrank.html"'}
        return Response(page, media_type="text/html", headers=as_download)

    def _page_styles(self, request: Request) -> Response:
        return Response(page_styles(), media_type="text/css")

    def _static_file(self, request: Request) -> Response:
        path = self._static_files.get(request.path_params["name"] or "index.html")
        if path is None:
            raise HTTPException(404)
        return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix])

    async def _form_of(self, request: Request) -> PageForm:
        """Reads a request's body, which must be a JSON object of texts."""
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_QUESTION_BYTES:
                raise InputError("this text is too long; expected it to be dropped as a file")
        fields: Any
        try:
            fields = json.loads(body)
        except (ValueError, RecursionError):
            fields = None
        if not (isinstance(fields, dict) and all(type(text) is str for text in fields.values())):
            raise InputError("expected the page's fields, as a JSON object of texts")
        return PageForm(fields, self._shelf, self._uploads)


async def _refusal(request: Request, error: Exception) -> Response:
    return JSONResponse({"error": str(error)}, status_code=400)


def _listening_socket(port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise InputError(f"{option('port')} is {port}; expected 0 to {_LAST_PORT}")
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise InputError(
            f"port {port} can't be used: {reason}. If solve web is running already, use that page."
            f" Otherwise add {option('port')} 0, for any free port."
        ) from None
    # Connections inherit this. Without it, the second line of a reply may wait for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
