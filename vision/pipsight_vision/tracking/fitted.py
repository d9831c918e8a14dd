"""Written by `training.film.fit`, from the wide films of seeds 7000 to 7149."""

DIE = {  # 2541 of 2952 were
    "any": 5.2,
    "faint": 1.9,
    "doubtful": 3.3,
    "its place was never bare": 1.1,
    "never clear of a hand": 2.7,
    "held, and gone again": 2.7,
    "brief, and others came as it went": 1.0,
    "in a palm, from which others rolled": 4.8,
    "held, but came with one that was not": 3.8,
    "in place of another face": 1.1,
    "in place of its own face": 3.3,
}

THROWN_ALONE = {  # 270 of 528 were
    "any": -6.3,
    "away": 0.0,
    "long away": 0.0,
    "long away, and back elsewhere": 4.1,
    "seen off the table": 1.9,
    "that, and its new place was long covered": 4.7,
    "that for long, and it is back elsewhere": 0.3,
    "taken by a hand, and back with none": 7.5,
    "in a hand there meanwhile": 4.1,
}

THROWN_WITH_OTHERS = {  # 1106 of 1224 were
    "any": -5.5,
    "away": 4.0,
    "long away": 2.2,
    "long away, and back elsewhere": 0.4,
    "seen off the table": 3.1,
    "that, and its new place was long covered": 2.3,
    "that for long, and it is back elsewhere": 1.3,
    "taken by a hand, and back with none": 3.2,
    "in a hand there meanwhile": 1.4,
}
