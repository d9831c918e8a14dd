"""Turns settled dice and the players' commands into moves. Knows no pixels."""

from pipsight.referee.referee import Referee
from pipsight.referee.table import Table

__all__ = ["Referee", "Table"]
