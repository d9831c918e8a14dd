"""What a player does on a game's page, and a camera whose picture a test sets."""

import base64
import io
import json

from PIL import Image

# The picture is kept in the tab, so that it can change while the page is away.
LENS = """navigator.mediaDevices.getUserMedia = async () => {
  if (window.denied) throw new DOMException("", "NotAllowedError");
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
  const [pen, picture] = [canvas.getContext("2d"), new Image()];
  let shown = null;
  const draw = () => {
    if (shown !== sessionStorage.getItem("picture")) picture.src = shown = sessionStorage.getItem("picture");
    if (shown) pen.drawImage(picture, 0, 0, 640, 360);
    else pen.fillRect(0, 0, 640, 360);
  };
  window.lens = canvas.captureStream();
  draw();
  setInterval(draw, 200);
  return window.lens;
};"""


def lay(page, photo):
    """Puts that photo in front of the `LENS`."""
    encoded = io.BytesIO()
    Image.open(photo).resize((640, 360)).save(encoded, "JPEG", quality=92)
    address = f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"
    page.evaluate("(address) => sessionStorage.setItem('picture', address)", address)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, box, seat=0):
    return page.locator(f"[data-box='{box}'] td").nth(seat)


def totals(page):
    return page.locator(".total td")


def tap_faces(page, faces):
    page.locator("dialog:modal").first.wait_for(state="detached")  # a forced tap would land on it
    for face in faces:
        # Forced, as waiting each time for a button that never moves would double the time of these tests.
        page.locator(f"[data-face='{face}']").click(force=True)


def blank_jpeg():
    encoded = io.BytesIO()
    Image.new("RGB", (160, 120), "grey").save(encoded, "JPEG")
    return encoded.getvalue()


def heard(client, page, wanted):
    """The first table on the page's event stream that has those words."""
    with client.stream("GET", f"{page}/events") as events:
        tables = (json.loads(line[6:]).get("html", "") for line in events.iter_lines() if line)
        return next(table for _, table in zip(range(15), tables, strict=False) if wanted in table)
