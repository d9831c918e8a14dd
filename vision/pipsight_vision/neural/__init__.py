"""The default reader: one network finds cubes, and another reads each of them."""
