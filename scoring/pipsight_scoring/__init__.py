"""Rules, games, exact advice and saved sheets. Knows no camera."""
