"""Written by `python -m training.film.fit FOLDER 7000 150`."""

DIE = {  # 2540 of 2951 were
    "any": 5.0,
    "faint": 1.8,
    "doubtful": 3.3,
    "its place was never bare": 1.1,
    "never clear of a hand": 2.5,
    "held, and gone again": 2.5,
    "brief, and others came as it went": 2.9,
    "held, and others rolled as it went": 4.6,
    "held, but came with one that was not": 4.2,
    "in place of another face": 1.2,
    "in place of its own face": 3.5,
}

THROWN_ALONE = {  # 271 of 529 were
    "any": -6.7,
    "away": 0.0,
    "long away": 0.0,
    "long away, and back elsewhere": 3.9,
    "seen off the table": 1.8,
    "that, and its new place was long covered": 5.5,
    "that, and it is back with no hand": 3.6,
    "taken by a hand, and back with none": 6.1,
    "in a hand there meanwhile": 4.3,
}

THROWN_WITH_OTHERS = {  # 1105 of 1222 were
    "any": -5.9,
    "away": 3.9,
    "long away": 2.2,
    "long away, and back elsewhere": 0.7,
    "seen off the table": 3.6,
    "that, and its new place was long covered": 2.8,
    "that, and it is back with no hand": 0.0,
    "taken by a hand, and back with none": 3.5,
    "in a hand there meanwhile": 1.7,
}
