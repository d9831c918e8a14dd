"""The MuJoCo model of one table, with its lamp, camera, dice, hand and cup. Lengths are in decimetres."""

import math
from dataclasses import dataclass

import mujoco
import numpy as np

from training.film import surfaces
from training.film.dice import AWAY, HALF, Floats, Paint, Rng
from training.film.scenarios import SURFACES, Light, Scenario, pick
from training.render.shapes import Vec

RATE = 120  # poses a second
STEPS = 12  # of the physics, to a pose
FIELD = 36  # degrees that the camera sees from top to bottom
MARGIN = 0.16  # of the picture, drawn beyond its edges for a shaky camera to turn towards
TRAY = (1.55, 0.95)  # half its inside

_SKINS = ("0.87 0.66 0.55 1", "0.72 0.5 0.38 1", "0.42 0.28 0.2 1")
_OTHER_LAMP = (0.11, 0.19, 0.25)  # BGR
_LIGHTS: dict[Light, tuple[Vec, Vec, float]] = {  # the lamp, the room, and how much comes from behind the camera
    "overhead": ((0.43, 0.48, 0.5), (0.38, 0.41, 0.42), 0.12),
    "low": ((0.68, 0.9, 1.05), (0.15, 0.18, 0.2), 0.06),
    "coloured": ((0.35, 0.7, 1.2), (0.14, 0.17, 0.26), 0.06),
    "screen": ((1.0, 0.8, 0.62), (0.2, 0.19, 0.18), 0.08),
}
_ARM = """<geom type="capsule" size=".25" fromto=".08 1.2 .52 .1 2.2 .8"/>
    <geom type="capsule" size=".34" fromto=".1 2.2 .8 .1 6 2" rgba=".2 .25 .4 1"/>"""
_DIE = f'<body><freejoint/><geom type="box" size="{HALF} {HALF} {HALF}" material="die" density="1.2"/></body>'
_MUG = '<body mocap="true"><geom class="seen" type="cylinder" size=".36 .42" pos="0 0 .42" rgba=".9 .9 .85 1"/></body>'
_PENCIL_IN_THE_WAY = '<geom type="capsule" size=".028" fromto="-.9 .3 .028 .9 .5 .028" friction="1" rgba=".2 .4 .8 1"/>'


@dataclass(frozen=True, slots=True)
class Pose:
    """Where everything is at one moment. Only the dice obey physics; the hand and cup go where they are put."""

    dice: Floats
    hand: Floats  # the fingertips, or the middle of an open palm
    bearing: float  # radians from the far side of the table to where the arm comes from
    cup: Floats | None = None
    palm_up: bool = False
    other_lamp: bool = False  # a dimmer one on the other side is on instead
    mug: Floats | None = None
    neighbour: Floats | None = None  # the fingertips of another player, whose arm comes from the nearer side


class World:
    def __init__(self, rng: Rng, scenario: Scenario, paint: Paint | None = None) -> None:
        self.scenario = scenario
        elevation, skin = scenario.view.elevation + rng.uniform(-3, 3), pick(rng, _SKINS)
        distance, self._lamp = rng.uniform(3.6, 4.2), np.array([*rng.uniform(-3, 3, 2), 9])
        self.paint = paint or (Paint.odd(rng) if scenario.odd_dice else Paint.usual(rng))
        table = surfaces.texture(rng, scenario.surface or pick(rng, SURFACES[:3]))
        self.table = np.ascontiguousarray(table.clip(0, 255).astype(np.uint8)[..., ::-1])
        self.rounding = rng.uniform(0.15, 0.35)  # of a die's edges, as a share of `HALF`
        if scenario.light != "overhead":
            around, up = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(20, 32))
            self._lamp = 9 * np.array([np.cos(around) * np.cos(up), np.sin(around) * np.cos(up), np.sin(up)])
        self._lamp_colour, self.room_light, self.front_light = _LIGHTS[scenario.light]
        self.model = mujoco.MjModel.from_xml_string(_xml(scenario, skin))
        self.data = mujoco.MjData(self.model)
        width, height = (side + 2 * round(side * MARGIN / 2) * scenario.shaky for side in scenario.view.size)
        self.size = width, height  # of what is drawn
        slope = height / scenario.view.size[1] * math.tan(math.radians(FIELD / 2))
        self.aim(np.zeros(3), elevation, distance, 2 * math.degrees(math.atan(slope)))

    def aim(self, target: Floats, elevation: float, distance: float, field: float, azimuth: float = 0) -> None:
        """Point the camera at the target from `elevation` above the table. Angles are in degrees."""
        mujoco.mju_euler2Quat(self.model.cam_quat[0], np.radians([azimuth, 90 - elevation, 0]), "zxy")
        mujoco.mju_rotVecQuat(self.model.cam_pos[0], np.array([0, 0, distance]), self.model.cam_quat[0])
        self.model.cam_pos[0] += target
        self.model.cam_fovy[0] = field

    def arrange(self, pose: Pose) -> mujoco.MjData:
        """Set everything in its place, ready to be drawn."""
        model, data = self.model, self.data
        data.qpos[:] = pose.dice.ravel()
        hands = (AWAY, pose.hand) if pose.palm_up else (pose.hand, AWAY)
        extras = [pose.mug] * ("mug" in self.scenario.mishaps) + [pose.neighbour] * self.scenario.neighbour
        data.mocap_pos[:] = [AWAY if at is None else at for at in (*hands, pose.cup, *extras)]
        if pose.neighbour is not None:
            data.mocap_quat[-1] = math.cos(0.5), 0, 0, -math.copysign(math.sin(0.5), pose.neighbour[0])
        data.mocap_quat[:2] = math.cos(pose.bearing / 2), 0, 0, math.sin(pose.bearing / 2)
        mujoco.mj_kinematics(model, data)
        mujoco.mj_comPos(model, data)
        mujoco.mj_camlight(model, data)
        return data

    def lamp(self, pose: Pose) -> tuple[Floats, Vec]:
        """Its place and colour."""
        return (self._lamp * (-1, -1, 1), _OTHER_LAMP) if pose.other_lamp else (self._lamp, self._lamp_colour)


def roominess(count: int) -> float:
    """How much wider a handful, and its cup, must be than one of five dice."""
    return max(1, count / 5)


def _xml(scenario: Scenario, skin: str) -> str:
    cocking = "cocked" in scenario.mishaps  # a die stays cocked only with something to lean on, and a table that grips
    neighbour = f'<body mocap="true" childclass="skin">{_gripping_hand()}{_ARM}</body>'
    return f"""<mujoco>
    <option timestep="{1 / RATE / STEPS}" gravity="0 0 -98.1"/>
    <default><geom friction=".3 .005 .0001" solref=".006 .25"/>
      <default class="seen"><geom contype="0" conaffinity="0" mass="0" rgba="1 1 1 1"/>
        <default class="skin"><geom rgba="{skin}" material="skin"/></default></default></default>
    <asset><material name="die" specular=".4" shininess=".6"/><material name="skin" specular=".1"/>
      <material name="table" specular=".05"/></asset>
    <worldbody><camera/>
      <geom type="plane" size="9 9 1" material="table" rgba="1 1 1 1" friction="{0.7 if cocking else 0.3}"/>
      <geom class="seen" type="box" size=".7 1 .002" pos="-2.3 .7 0" euler="0 0 12" rgba=".93 .93 .9 1"/>
      <geom class="seen" type="capsule" size=".035" fromto="-2 -.2 .04 -1.7 1.1 .04" rgba=".9 .7 .1 1"/>
      {_tray() * scenario.tray}{_PENCIL_IN_THE_WAY * cocking}
      <body mocap="true" childclass="skin">{_gripping_hand()}{_ARM}</body>
      <body mocap="true" childclass="skin">{_open_hand()}<frame pos="-.08 -.6 -.62">{_ARM}</frame></body>
      <body mocap="true">
        <geom class="seen" type="cylinder" size="{0.46 * roominess(scenario.dice)} .45" pos="0 0 .45"
          rgba=".16 .1 .08 1"/></body>
      {_MUG * ("mug" in scenario.mishaps)}{neighbour * scenario.neighbour}
      {_DIE * scenario.dice}</worldbody></mujoco>"""


def _gripping_hand() -> str:
    fingers = "".join(
        f'<geom type="capsule" size=".075" fromto="{x} .45 .42 {x * 0.9} .1 .36"/>'
        f'<geom type="capsule" size=".068" fromto="{x * 0.9} .1 .36 {x * 0.6} {y} .1"/>'
        for x, y in ((-0.12, -0.1), (0.05, -0.13), (0.22, -0.07), (0.37, 0.05))
    )
    return f"""<geom type="ellipsoid" size=".38 .45 .17" pos=".08 .72 .45"/>{fingers}
        <geom type="capsule" size=".085" fromto="-.25 .8 .36 -.3 .35 .22"/>
        <geom type="capsule" size=".075" fromto="-.3 .35 .22 -.1 .12 .08"/>"""


def _open_hand() -> str:
    fingers = "".join(
        f'<geom type="capsule" size=".08" fromto="{x} -.3 -.08 {x * 1.1} {y + 0.25} -.04"/>'
        f'<geom type="capsule" size=".07" fromto="{x * 1.1} {y + 0.25} -.04 {x * 1.1} {y} .12"/>'
        for x, y in ((-0.27, -0.8), (-0.09, -0.95), (0.09, -1.0), (0.27, -0.93))
    )
    return f"""<geom type="ellipsoid" size=".46 .56 .1" pos="0 0 -.08"/>{fingers}
        <geom type="capsule" size=".1" fromto=".3 .35 -.05 .55 0 .03"/>
        <geom type="capsule" size=".08" fromto=".55 0 .03 .58 -.28 .12"/>"""


def _tray() -> str:
    x, y = (half + 0.05 for half in TRAY)
    walls = [(side * x, 0.0, 0.05, y + 0.05) for side in (-1, 1)] + [(0, side * y, x, 0.05) for side in (-1, 1)]
    return f'<geom class="seen" type="box" size="{x} {y} .003" rgba=".42 .1 .14 1" material="skin"/>' + "".join(
        f'<geom type="box" pos="{a} {b} .11" size="{across} {along} .11" rgba=".5 .33 .18 1"/>'
        for a, b, across, along in walls
    )
