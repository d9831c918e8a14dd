import pytest

from pipsight.overlay import lettering, typefaces

NAMES = ["נועה", "דניאל", "سارا", "آرش", "小明", "小红", "🎲", "🦊"]


@pytest.fixture(params=["the system's typefaces", "none"])
def system(request, monkeypatch):
    caches = (typefaces.runs, typefaces._typeface_with, lettering.width, lettering.mask)
    if request.param == "none":
        monkeypatch.setattr(typefaces, "_installed", list)
    for cached in caches:
        cached.cache_clear()
    yield
    for cached in caches:
        cached.cache_clear()


def test_names_in_any_script_look_different_from_each_other(system):
    assert len({lettering.mask(name, 30).tobytes() for name in NAMES}) == len(NAMES)


def test_the_words_around_such_a_name_stay_in_our_typeface(system):
    first, _, last = typefaces.runs("Åse, 小明 wins")
    assert (first, last) == ((typefaces.OWN, "Åse, "), (typefaces.OWN, "wins"))
