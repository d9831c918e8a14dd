"""The translator, and how moves, rules and figures are phrased."""
