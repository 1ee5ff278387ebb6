"""Keeps every request out, but those from the page that `solve web` opened.

Any site that the user visits can send requests to 127.0.0.1, and so can any other user of the
machine. So each path starts with a random token. A site could also point its own name at 127.0.0.1
to read the replies, which the check of `Host` prevents.
"""

from base64 import b64encode
from hashlib import sha256
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A bookmark has the token of an earlier run. The page stores the present one in the browser, where
# only this origin can read it, so the refusal can lead on to the same question.
_FOLLOW_BOOKMARK = (
    "const path = localStorage.getItem('path');"
    "if (path && !location.pathname.startsWith(path)) location.replace(path + location.hash);"
)
_WRONG_TOKEN_PAGE = (
    '<!DOCTYPE html><html lang="en"><meta name="color-scheme" content="light dark">'
    "<title>handrank</title><p>This address is not that of the present run. Open the one that"
    f" <code>solve web</code> printed, and then this one again.<script>{_FOLLOW_BOOKMARK}</script>"
)
_SCRIPT_HASH = b64encode(sha256(_FOLLOW_BOOKMARK.encode()).digest()).decode()

_POLICIES = (
    "default-src 'none'",
    f"script-src 'self' 'sha256-{_SCRIPT_HASH}'",
    "style-src 'self'",
    "style-src-attr 'unsafe-inline'",  # A result's cells have their colours as attributes.
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICIES),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Passes on to an app only the requests that have the token, and come from no other site."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token
        port_text = "" if port == 80 else f":{port}"  # A browser leaves out HTTP's own port.
        self._hosts = [f"127.0.0.1{port_text}", f"localhost{port_text}"]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal_of(scope)
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal_of(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        own_origin = f"http://{host}"
        if host not in self._hosts or headers.get("origin", own_origin) != own_origin:
            return PlainTextResponse("This page is only for its own machine and address.", 403)
        given_token = scope["path"].removeprefix("/").partition("/")[0]
        if not compare_digest(given_token.encode(errors="replace"), self._token.encode()):
            return HTMLResponse(_WRONG_TOKEN_PAGE, 403)
        return None
