"""The computer opponent: how it plays its dice."""
