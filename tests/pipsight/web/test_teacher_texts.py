"""The editor of SMART's texts loses nothing that a teacher wrote."""

from pipsight_scoring.rules.talk import load_talk
from pipsight_scoring.storage.teacher_texts import talk_file

BY_HAND = """# From the autumn's lessons
[traits]
ones = { en = "Honesty", no = "Ærlighet" }

[tasks.chance]
title = "Luck"
prompts = ["When were you lucky?"]
"""
TYPED = {"story": "Why?", "traits": {"ones": "Truth"}, "titles": {}, "prompts": {}}


def written(store, text):
    (file := talk_file(store)).parent.mkdir(exist_ok=True)
    file.write_text(text, "utf-8")
    return file


def copies(file):
    return [copy.read_text("utf-8") for copy in sorted(file.parent.glob("talk.old-*"))]


def test_saving_keeps_the_languages_and_tasks_that_the_editor_does_not_show(client, store):
    file = written(store, BY_HAND)
    assert "Honesty" in client.get("/talk").text
    for _ in range(2):
        assert client.put("/talk", json=TYPED).status_code == 204
    talk = load_talk(file)
    assert (talk.traits["ones"]["en"], talk.traits["ones"]["no"]) == ("Truth", "Ærlighet")
    assert talk.task("chance").prompts[0]["en"] == "When were you lucky?"
    assert copies(file) == [BY_HAND]


def test_each_broken_file_gets_a_copy_of_its_own(client, store):
    for text in ('story = "First', 'story = "Second'):
        file = written(store, text)
        client.put("/talk", json=TYPED)
    assert copies(file) == ['story = "First', 'story = "Second']


def test_going_back_to_our_texts_keeps_a_copy_of_the_teachers(client, store):
    client.put("/talk", json=TYPED)
    for _ in range(2):
        client.delete("/talk")
    assert ["Truth" in copy for copy in copies(talk_file(store))] == [True]
