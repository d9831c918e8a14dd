"""Fills the templates. All of a page's markup is made here, with users' text escaped."""

from pathlib import Path
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pipsight.text.translator import LANGUAGES, Translator
from pipsight.web.lan.invitations import guest_of
from pipsight.web.lan.network import at_computer
from pipsight.web.language import COOKIE, translator
from pipsight.web.rooms.pictures import badge_spot
from pipsight_scoring.faces import FACES
from pipsight_scoring.game.players import COMPUTER_LEVELS
from pipsight_scoring.rules.rule_format import ADVICE_LEVELS

YEAR = 365 * 24 * 3600

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    LANGUAGES=LANGUAGES,
    FACES=FACES,
    ADVICE_LEVELS=ADVICE_LEVELS,
    COMPUTER_LEVELS=COMPUTER_LEVELS,
    badge_spot=badge_spot,
)


def render(t: Translator, template: str, /, **values: object) -> str:
    return _templates.get_template(template).render(t=t, **values)


def page(request: Request, template: str, /, **values: object) -> HTMLResponse:
    """In the device's language, which is remembered if this request chose it."""
    query = urlencode([pair for pair in request.query_params.multi_items() if pair[0] not in ("lang", "key")])
    values["query"] = query and f"{query}&"  # for the links that change the language
    t, here = translator(request), at_computer(request.scope)
    response = HTMLResponse(
        render(
            t,
            template,
            for_host=guest_of(request) is None,
            at_computer=here,
            own_camera=here and bool(request.app.state.rooms.session),
            **values,
        )
    )
    if "lang" in request.query_params:
        response.set_cookie(COOKIE, t.language, YEAR, samesite="lax")
    return response
