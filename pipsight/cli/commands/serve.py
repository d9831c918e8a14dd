"""`pipsight serve`."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from pipsight.cli import browser, terminal

if TYPE_CHECKING:
    from pipsight.web.server import Site

PORT = 8356


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="help.serve.port")] = PORT,
    lan: Annotated[bool, typer.Option("--lan", help="help.serve.lan")] = False,
    renew: Annotated[bool, typer.Option("--renew", help="help.serve.renew")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="help.serve.no_browser")] = False,
) -> None:
    from pipsight.web.server import serving
    from pipsight_scoring.storage.store import Store

    t = terminal.translator()
    if renew and not lan:
        raise typer.BadParameter(t("serve.renew_needs_lan"), param_hint="--renew")
    with suppress(KeyboardInterrupt), serving(Store(), port=port, lan=lan, renew=renew, language=t.language) as site:
        announce(site, "/")
        if not no_browser:
            browser.opens(site.link())
        site.wait()


def announce(site: "Site", path: str) -> None:
    t = terminal.translator()
    if keyed := site.keyed_link(path):
        terminal.show(t("serve.keyed", link=keyed))
    terminal.show(t("serve.open", link=site.link(path)))
    if keyed:
        _invite_phones(site.phone_links())
    else:
        terminal.tell(t("serve.phone_needs_lan"))
    terminal.tell(t("serve.stop"))


def _invite_phones(links: list[str]) -> None:
    t = terminal.translator()
    if links:
        terminal.show(t("serve.phone", link=links[0]))
        _draw_code(links[0])
        for other in links[1:]:
            terminal.show(t("serve.other_address", link=other))
    else:
        terminal.warn(t("web.connect.no_network"))
    for paragraph in (t("web.connect.warning"), t("web.connect.firewall"), t("web.connect.hotspot")):
        terminal.tell(f"{paragraph}\n")


def _draw_code(link: str) -> None:
    from rich.text import Text

    from pipsight.web.lan.codes import code_rows

    rows = code_rows(link)
    rows.append([False] * len(rows))
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        line = "".join("█▄▀ "[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
        terminal.show(Text(line, style="bright_white on black"))
