"""Written by `training.film.fit`, from the wide films of seeds 7000 to 7149."""

DIE = {  # 2513 of 2922 were
    "any": 5.5,
    "faint": 2.8,
    "doubtful": 2.7,
    "often not found": 5.0,
    "its place was never bare": 0.7,
    "never clear of a hand": 3.6,
    "turned between fingers": 2.0,
    "soon gone again": 2.1,
    "in a palm, from which others rolled": 2.6,
    "held, but came with one that was not": 2.8,
    "carried in and off with another": 3.6,
}

THROWN_ALONE = {  # 267 of 528 were
    "any": -7.2,
    "away": 0.0,
    "long away": 0.4,
    "long away, and back elsewhere": 5.9,
    "seen off the table": 1.3,
    "that, and its new place was long covered": 4.9,
    "taken by a hand, and back with none": 5.3,
    "taken, and back in a place that was bare just before": 3.6,
    "others rolled in with it": 0.0,
    "in its own place with its face": 3.4,
}

THROWN_WITH_OTHERS = {  # 1108 of 1216 were
    "any": -7.4,
    "away": 5.3,
    "long away": 3.2,
    "long away, and back elsewhere": 0.0,
    "seen off the table": 2.6,
    "that, and its new place was long covered": 3.7,
    "taken by a hand, and back with none": 0.6,
    "taken, and back in a place that was bare just before": 1.9,
    "others rolled in with it": 2.0,
    "in its own place with its face": 4.9,
}
