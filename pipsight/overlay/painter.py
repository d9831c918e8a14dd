"""The one painter: rings and words on a photo, on a frame of the page's preview, and on the plain window."""

from collections.abc import Sequence
from dataclasses import replace

import cv2

from pipsight.overlay.canvas import GREEN, GREY, NIGHT, PAPER, PINK, PLAYER_COLOURS, WHITE, YELLOW, Canvas, Rect
from pipsight.overlay.rings import colour_of, draw_rings
from pipsight.table.dice import dice_of_reading
from pipsight.table.view import DieView, TableView
from pipsight_vision.reading import Frame, Reading

NARROWEST_CAPTION = 420
SCREEN = 1280, 720
STAGE = Rect(0, 96, 940, 460)  # where the screen has its picture


def ringed(frame: Frame, reading: Reading, *, keep: Sequence[int] | None = None, move: str = "") -> Frame:
    """A copy of the frame with its dice ringed, and the `move` in a corner. `keep` is empty to throw all."""
    canvas = Canvas(frame.copy())
    if move:
        size, room = _text_size(frame) * 1.45, canvas.whole.width
        where = Rect(0, 0, min(room, canvas.width_of(move, size) + size), 1.7 * size)
        canvas.block(where, NIGHT)
        canvas.text(move, where, size, GREEN, "center")
    draw_rings(canvas, dice_of_reading(reading, keep))
    return canvas.pixels


def annotate(frame: Frame, reading: Reading, *, keep: Sequence[int] | None = None, lines: Sequence[str] = ()) -> Frame:
    """The ringed frame with `lines` in a caption below, where they hide no die. The first is a headline."""
    picture = ringed(frame, reading, keep=keep)
    if not lines:
        return picture
    height, width = frame.shape[:2]
    full_width, unit = max(width, NARROWEST_CAPTION), _text_size(frame)
    styled = [(line, unit, GREY) if n else (line, 1.45 * unit, WHITE) for n, line in enumerate(lines)]
    heights = [Canvas(picture).height_of(line, size, full_width - 2 * unit) + 0.2 * unit for line, size, _ in styled]
    canvas = Canvas.blank(full_width, height + round(sum(heights) + 1.2 * unit))
    canvas.pixels[:height, :width] = picture
    rows = Rect(unit, height + 0.7 * unit, full_width - 2 * unit, sum(heights)).rows(*heights)
    for (line, size, colour), where in zip(styled, rows, strict=True):
        canvas.text(line, where, size, colour, top=True)
    return canvas.pixels


def preview(
    frame: Frame,
    dice: Sequence[DieView],
    room: tuple[float, float],
    *,
    mirrored: bool = False,
    area: tuple[float, float, float, float] | None = None,
) -> Frame:
    """The frame as large as fits the room, with its dice ringed. `area` is the watched part, as shares of the frame."""
    scale = min(room[0] / frame.shape[1], room[1] / frame.shape[0])
    width, height = max(2, int(frame.shape[1] * scale)), max(2, int(frame.shape[0] * scale))
    canvas = Canvas(cv2.resize(frame, (width, height)))  # type: ignore[arg-type]
    if area:
        left, top, right, bottom = area
        canvas.stroke(
            [Rect(left * width, top * height, (right - left) * width, (bottom - top) * height).outline()], YELLOW, 3
        )
    if mirrored:
        cv2.flip(canvas.pixels, 1, canvas.pixels)
    shown = []
    for die in dice:
        if die.center:
            x, y = ((at + further) * scale for at, further in zip(die.center, die.to_middle, strict=True))
            shown.append(
                replace(die, center=(width - x if mirrored else x, y), size=die.size * scale, to_middle=(0, 0))
            )
    draw_rings(canvas, shown)
    return canvas.pixels


class Screen:
    """The plain window, and a recording: the picture, the move or the question, and the totals."""

    def __init__(self, *, simple: bool = False) -> None:
        self._simple = simple
        self._drawn: object = None
        self._words = Canvas.blank(*SCREEN)

    def draw(self, picture: Frame | None, view: TableView, *, note: str = "", keys: str = "") -> Frame:
        """`picture` is a `preview` of the STAGE's size. The words change seldom and cost most, so they are kept."""
        if self._drawn != (view, note, keys):
            self._drawn, self._words = (view, note, keys), Canvas.blank(*SCREEN)
            _write(self._words, view, note, keys, simple=self._simple)
        pixels = self._words.pixels.copy()
        if picture is not None:
            top, left = int(STAGE.center[1] - picture.shape[0] / 2), int(STAGE.center[0] - picture.shape[1] / 2)
            pixels[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
        return pixels


def _write(canvas: Canvas, view: TableView, note: str, keys: str, *, simple: bool) -> None:
    main, side = canvas.whole.split_across(STAGE.width)
    heading, faces = main.split_down(STAGE.y)[0].inset(18, 4).split_across(-460 * bool(view.dice) or -1)
    name, status = heading.rows(0.64, 0.36)
    canvas.text(
        view.headline, name, 52, YELLOW if view.current is None else PLAYER_COLOURS[view.players[view.current].colour]
    )
    canvas.text(view.status, status, 26)
    for die, where in zip(view.dice, faces.columns(*[1] * len(view.dice)) if view.dice else (), strict=True):
        edge = 0.82 * min(where.width, where.height)
        canvas.face(die.value, Rect.around(where.center, edge, edge), colour_of(die))

    move, detail, footer = main.split_down(STAGE.bottom)[1].inset(18, 4).rows(0.52, 0.31, 0.17)
    said = " ".join(filter(None, (note, *view.notes, *(each.words for each in view.news if not view.dice))))
    if asked := view.asked:
        canvas.text(asked.words, move, 48, PINK)
        canvas.text(f"{asked.detail} {', '.join(asked.traits)} {note}", detail, 28)
    else:
        canvas.text(view.move_words or view.reason or view.last_box, move, 68, GREEN if view.move_words else WHITE)
        canvas.text(said or ("" if simple or not view.advice else view.reason), detail, 28, YELLOW if said else GREY)
    canvas.text(keys, footer, 22, YELLOW if asked else GREY)

    canvas.block(side, PAPER)
    players = view.ranking or view.players
    rows = side.inset(10, 10).split_down(min(side.height - 20, 120 * len(players)))[0].rows(*[1] * len(players))
    for player, row in zip(players, rows, strict=True):
        colour, marked = PLAYER_COLOURS[player.colour], player.won or player.seat == view.current
        if marked:
            canvas.fill(row.inset(0, 3).outline(14), colour)
        label, total = row.inset(12, 3).columns(0.62, 0.38)
        size = min(50, 0.62 * row.height)
        canvas.text(
            f"{player.place}. {player.name}" if view.ranking else player.name,
            label,
            0.85 * size,
            NIGHT if marked else colour,
        )
        canvas.text(str(player.total), total, size, NIGHT if marked else WHITE, "right")


def _text_size(frame: Frame) -> float:
    height, width = frame.shape[:2]
    return float(max(13, min(max(width, NARROWEST_CAPTION) / 36, max(width, height) / 48)))
