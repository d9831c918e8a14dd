"""Reads real dice, shows the best move and keeps the score."""
