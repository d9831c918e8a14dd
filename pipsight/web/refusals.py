"""Turns every refusal into a response that names its cause."""

import json

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from pipsight.text.translator import Translator
from pipsight.web.language import for_api, translator
from pipsight.web.rendering import page
from pipsight_scoring.text import quoted
from pipsight_texts.errors import PipsightError

_CODES = {
    400: ("request_unreadable",),
    401: ("key_needed",),
    403: ("host_foreign", "origin_foreign", "phones_off", "not_at_computer", "host_only"),
    404: ("route_unknown", "game_missing", "game_deleted", "no_such_seat", "lesson_missing", "not_in_bin"),
    405: ("method_unknown",),
    408: ("upload_stalled",),
    409: ("game_changed", "view_stale", "not_solved", "camera_taken", "no_own_camera", "table_held"),
    413: ("body_too_large", "photo_too_large"),
    429: ("too_fast", "too_busy"),
    # The computer's trouble, not the request's.
    503: (
        "store_busy",
        "store_unusable",
        "store_damaged",
        "file_unwritable",
        "needs_libgl",
        "needs_visual_cpp",
        "needs_library",
    ),
}
_STATUS = {code: status for status, codes in _CODES.items() for code in codes}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


def refused(request: Request, refusal: PipsightError, *, bare: bool = False) -> Response:
    """A page for a person, JSON for a script. A `bare` page has no links: they would be refused too."""
    t, status, for_page = translator(request), _STATUS.get(refusal.code, 422), not for_api(request)
    message = _page_words(t, refusal) if for_page else t.error(refusal)
    if for_page and "text/html" in request.headers.get("accept", ""):
        response: Response = page(request, "shut_out.html" if bare else "refused.html", message=message)
    else:
        field = {"field": refusal.details["field"]} if for_page and "field" in refusal.details else {}
        answer = {"code": refusal.code, "message": message} | field
        response = Response(json.dumps(answer), media_type="application/json")
    response.status_code = status
    response.headers.update(_HEADERS.get(status, {}))
    return response


def _page_words(t: Translator, refusal: PipsightError) -> str:
    """A refusal whose way out is a command has words of its own for the page."""
    key = f"web.refusals.{refusal.wording}"
    return t(key, **refusal.details) if key in t else t.error(refusal)


def answer_refusals(app: FastAPI) -> None:
    async def answer(request: Request, error: Exception) -> Response:
        return refused(request, _as_refusal(request, error))

    for kind in (PipsightError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, answer)


def _as_refusal(request: Request, error: Exception) -> PipsightError:
    path = quoted(request.scope["path"], 80)
    match error:
        case PipsightError():
            return error
        case HTTPException(__cause__=PipsightError() as refusal):
            return refusal
        case HTTPException(status_code=404):
            return PipsightError("route_unknown", path=path)
        case HTTPException(status_code=405):
            return PipsightError("method_unknown", path=path, method=request.method)
        case RequestValidationError():
            return PipsightError("request_invalid", cause=_first_fault(error))
    return PipsightError("request_unreadable")


def _first_fault(error: RequestValidationError) -> str:
    fault = error.errors()[0]
    if isinstance(fault.get("input"), bytes):
        return "body: send JSON, with Content-Type: application/json"
    return f"{'.'.join(map(quoted, fault['loc']))}: {quoted(fault['msg'], 200)}"
