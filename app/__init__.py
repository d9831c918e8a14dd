"""Builds the app to double-click. Not shipped in the wheel."""
