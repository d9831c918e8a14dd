"""`python -m pipsight`, for when the `pipsight` command is not on the path."""

from pipsight.cli import main

if __name__ == "__main__":
    main()
