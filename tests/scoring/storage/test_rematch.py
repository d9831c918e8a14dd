from pipsight import Game, Store
from pipsight_scoring.rules.talk import load_talk, own_talk
from pipsight_scoring.storage.rematch import rematch


def test_everyone_gets_the_same_rematch_until_it_is_finished_or_deleted(written):
    store = Store()
    store.save(written(Game.new(["Aino", "Ola"])))
    assert rematch(store, store.load(1)) == 2
    store.save(store.load(2).roll("12345"))
    store.resume(1)
    assert (rematch(Store(), Store().load(1)), store.current_id(), store.load().current.name) == (2, 2, "Ola")
    store.save(written(store.load(2)))
    assert rematch(store, store.load(1)) == 3
    store.delete(3)
    assert [rematch(store, store.load(1)) for _ in range(2)] == [4, 4]


def test_a_rematch_takes_new_texts_and_otherwise_keeps_its_own(rule_file):
    store, ours = Store(), load_talk(rule_file('[traits]\nones = "Sisu"'))
    second = store.load(rematch(store, Game.new(["A", "B"], game="smart"), talk=ours))
    assert (second.talk.traits["ones"]["en"], second.can_undo) == ("Sisu", False)
    third = store.load(rematch(store, second))
    assert (third.talk, store.load(rematch(store, third, talk=own_talk())).talk) == (ours, own_talk())
