"""The server's side of the settings page, of the languages, and of a claim in Liar's UNO."""

import json
import re

import polib
import pytest

import uno_engine as uno
from examples.web import settings, texts, variants

DONE = {"type": "done"}
LIARS = {"ann": "red-5-liar blue-8-liar red-1", "bob": "blue-7 blue-8"}


def translated(path):
    return {entry.msgid: entry for entry in polib.pofile(path) if not entry.msgctxt}


@pytest.mark.parametrize("code", uno.Language.available()[1:])
def test_every_text_is_translated_once_with_its_fields(code):
    path = texts.HERE / "locale" / f"{code}.po"
    own = translated(path)
    library = translated(texts.HERE.parents[1] / "uno_engine" / "locale" / f"{code}.po")
    source = "".join(file.read_text("utf-8") for file in texts.HERE.glob("*.py"))
    choices = [word for option in uno.CLASSIC.options.values() for word in option.choices]
    needed = {
        *texts.marked(),
        *re.findall(r'Message\(\s*"([^"]+)"', source),
        *map(settings.title_of, [*uno.PRESETS, *choices]),
        *(rule["title"] for rule in variants.ready_cards(texts.spoken("en"))),
    }
    assert set(own) == needed - set(library)
    for english, entry in own.items():
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert text
            assert set(re.findall(r"{\w+}", text)) == set(re.findall(r"{\w+}", english))
    assert "model-made" in polib.pofile(path).header


def test_the_page_gets_the_nearest_language_and_else_english(site):
    offer = site.get("api/settings?language=fr,pt-PT,en").json()
    assert offer["language"] == "pt_BR"
    assert offer["texts"]["{count} card"] == ["{count} carta", "{count} carta", "{count} cartas"]
    for tags in ("fr", "", "../es"):
        assert site.get("api/settings", params={"language": tags}).json()["language"] == "en"
    assert "No hay" in site.post("tables/none/seats?language=es", json={}).json()["message"]


def test_a_guest_reads_in_their_own_language_and_keeps_it_in_a_seat(site):
    site.lay(uno.position({"ann": "red-5 red-1 red-2", "bob": "blue-7"}, "red-3"), bots=["bob"])
    eva, other = site.guest("Eva"), site.guest("Other")
    assert eva.ask(type="language", code="es") == DONE
    ann = site.sit("ann")
    assert ann.ask(type="configure", join_mid_round=True) == DONE
    ann.move("play", card="red-5")
    assert "Ann juega 5 rojo" in eva.at(1)["log"]
    assert "Ann plays red 5" in other.at(1)["log"]
    assert eva.ask(type="sit", name="Eva", seat="ann")["message"] == "Ese asiento no está libre."
    assert eva.ask(type="sit", name="Eva") == DONE
    assert (eva.table["you"], eva.table["language"]) == ("bob", "es")


@pytest.mark.parametrize("base", ["classic", "flip", "liars"])
def test_the_ready_cards_come_back_whole_from_their_file(site, base):
    ready = site.get("api/settings?language=de").json()["ready"]
    rules = {"base": base, "rule": ready, "cards": {"red-1": {"points": 3}}}
    shown = site.post("rules?language=de", json={"rules": rules}).json()
    assert uno.rules_from_text(shown["file"]) == uno.rules_from_dict(rules)
    assert site.post("rules", json={"text": shown["file"]}).json()["rules"] == shown["rules"]
    for rule, own in zip(ready, shown["own"], strict=True):
        assert own["sentence"].startswith(rule["title"])
        assert f'{rule["card"]}"' in own["picture"]


def test_a_bad_rule_or_file_is_refused_in_words(site):
    for body, cause in [
        ({"rules": {"rule": [{"card": "9", "do": [{"drew": 1}]}]}}, "rule 1"),
        ({"text": "base = "}, "text"),
        ({"text": "\ud800"}, "text"),
        ({"text": 5}, "object"),
    ]:
        response = site.post("rules", content=json.dumps(body))
        assert response.status_code == 400
        assert cause in response.json()["message"]


def test_forty_long_rules_fit_in_a_message(site):
    steps = [{"dare": "ñ" * 200, "who": "others", "or_draw": 3}] * 8
    rules = [
        {"title": f"Card {n}", "card": f"wild-my{n}", "count": 1, "do": steps} for n in range(40)
    ]
    table = site.post("tables", json={"name": "Ann", "rules": {"rule": rules}}).json()["table"]
    assert len(site.saved(table).rules.cards) == 148


def test_a_claim_is_considered_in_private_and_made_with_its_card_or_not_at_all(site):
    state = uno.position(LIARS, "red-3", rules=uno.build_rules("liars"))
    site.lay(state)
    ann, bob = site.sit("ann"), site.sit("bob")
    claims = [a for a in uno.legal_actions(state) if not isinstance(a, uno.Play | uno.Draw)]
    claim = uno.to_dict(claims[0])
    assert bob.ask(type="consider", claim=claim)["code"] == "stale"
    assert ann.ask(type="consider", claim=uno.to_dict(uno.Draw("ann")))["code"] == "stale"
    ann.send(type="consider", claim=claim)
    step = ann.until(lambda message: message["type"] == "considered")["choices"]
    assert {choice["card"] for choice in step["choices"]} == set(LIARS["ann"].split())

    move = {"type": "move", "version": 0, "claim": claim}
    assert ann.ask(**move, action={"type": "lay", "card": "green-9"})["type"] == "refused"
    assert site.saved().state == state
    assert ann.ask(**move, action={"type": "lay", "card": "blue-8-liar"}) == DONE
    assert "blue-8-liar" not in json.dumps(bob.at(2) | {"view": bob.table["view"] | {"rules": 0}})
