"""Renders dice and trains the shipped networks. Not part of the wheel."""
