"""People come and go, and the host changes things, over the protocol."""

import uno_engine as uno
from examples.web import server

DONE = {"type": "done"}
HANDS = {"ann": "red-5 red-1 red-2", "bob": "red-7 blue-8 blue-9", "cy": "green-4 green-6"}


def position(hands=HANDS, **options):
    return uno.position(hands, top="red-3", rules=uno.build_rules(**options))


def lobby(site, **answers):
    opened = site.post("tables", json={"name": "Ann"} | answers).json()
    return site.connect(opened["token"], opened["table"]), opened["table"]


def names(client):
    return [seat["name"] for seat in client.table["seats"].values()]


def test_a_bot_stands_in_for_somebody_whose_page_is_closed(site, impatient):
    site.lay(position(), bots=["cy"])
    ann = site.sit("ann")
    site.sit("bob").connection.close()
    ann.hears("Bob is back")
    ann.until(lambda seen: seen["people"][1]["away"])
    ann.move("play", card="red-5")
    assert "Bob is away, and a bot stands in" in ann.hears("Bob plays red 7")["log"]
    assert site.sit("bob").table["view"]["hand"] == ["blue-8", "blue-9"]


def test_a_second_page_keeps_its_player_present(site, impatient):
    site.lay(position())
    ann, twin = site.sit("ann"), site.sit("ann")
    ann.at(0)
    twin.connection.close()
    me = ann.at(0)["people"][0]
    assert (me["here"], me["away"], ann.table["awaited"]) == (True, False, ["ann"])


def test_a_rematch_leaves_out_whoever_has_gone(site, impatient):
    site.lay(position({"ann": "red-5", "bob": "blue-1"}, scoring="single_round"))
    ann = site.sit("ann")
    ann.move("play", card="red-5")
    ann.at(1)
    assert ann.ask(type="start") == DONE
    assert names(ann) == ["Ann", "Adabot"]
    bob = site.sit("bob")
    assert bob.table["you"] is None
    assert bob.ask(type="sit", name="Bob", seat="bob") == DONE
    assert ann.ask(type="configure", join_mid_round=True) == DONE
    assert bob.until(lambda seen: seen["you"])["you"] == "bob"


def test_only_the_host_frees_a_seat_and_its_cards_are_then_hidden(site):
    site.lay(position())
    ann, bob = site.sit("ann"), site.sit("bob")
    assert bob.ask(type="kick", name="Ann")["code"] == "not_host"
    assert ann.ask(type="kick", name="Nobody")["code"] == "no_such_person"
    assert ann.ask(type="kick", name="Bob") == DONE
    seen = bob.hears("The host removes Bob")
    assert (seen["you"], seen["view"]["hand"], seen["seats"]["bob"]["bot"]) == (None, [], True)
    assert bob.ask(type="move", version=0, action={"type": "draw"})["code"] == "spectator"


def test_a_lost_answer_or_a_second_tab_takes_no_second_seat(site):
    _, table = lobby(site)
    first, second = site.guest("Bob", table), site.guest("Bob", table)
    first.send(type="sit", name="Bob", seat="p1")
    second.until(lambda seen: seen["you"] == "p1")
    first.connection.close()
    assert second.ask(type="sit", name="Bob", seat="p2") == DONE
    assert second.ask(type="rename", name="Rob") == DONE
    again = site.guest("Bob", table)
    assert again.table["you"] == "p2"
    assert [seat["bot"] for seat in again.table["seats"].values()] == [False, True, False, True]
    assert names(again)[2] == "Rob"


def test_a_latecomer_to_a_full_table_waits_and_gets_the_next_free_seat(site):
    site.lay(position({"ann": "red-5", "bob": "blue-1"}))
    ann, bob, dee = site.sit("ann"), site.sit("bob"), site.guest("Dee")
    assert dee.ask(type="sit", name="Dee") == DONE
    assert ann.hears("Dee is waiting for a seat")["people"][2]["seat"] is None
    assert ann.ask(type="move", version=0, action={"type": "play", "card": "red-5"}) == DONE
    assert bob.ask(type="leave") == DONE
    assert dee.until(lambda seen: seen["you"])["you"] == "bob"


def test_a_second_browser_sees_no_bots_hand_unless_the_host_lets_newcomers_in(site):
    site.lay(position(), bots=["cy"])
    ann, bob, spy = site.sit("ann"), site.sit("bob"), site.guest("Spy")
    assert spy.ask(type="sit", name="Spy", seat="cy") == DONE
    assert (spy.table["you"], spy.table["view"]["hand"]) == (None, [])
    assert bob.ask(type="configure", join_mid_round=True)["code"] == "not_host"
    assert ann.ask(type="configure", join_mid_round=True) == DONE
    assert spy.until(lambda seen: seen["you"])["view"]["hand"] == ["green-4", "green-6"]
    assert site.saved().settings.join_mid_round


def test_the_host_changes_the_settings_and_the_partners(site):
    ann, table = lobby(site)
    bob = site.guest("Bob", table)
    assert bob.ask(type="sit", name="Bob") == DONE
    rules = {"base": "flex", "teams": True}
    assert bob.ask(type="configure", rules=rules)["code"] == "not_host"
    assert "even" in ann.ask(type="configure", rules=rules, seats=5)["message"]
    assert ann.ask(type="configure", rules=rules, seats=6, level="easy", seconds=0) == DONE
    expected = {"rules": rules, "seats": 6, "level": "easy", "seconds": 0, "hints": True}
    assert ann.table["settings"] == expected | {"locked": False, "join_mid_round": False}
    assert ann.ask(type="arrange", order=["p0", "p2", "p3", "p1", "p4", "p5"]) == DONE
    assert ann.table["teams"][0] == ["p0", "p1"]

    assert ann.ask(type="start", scores={"p1": 50}, hand_sizes={"p1": 3}) == DONE
    assert site.saved(table).state.scores["p1"] == 50
    assert "Bob is dealt 3" in ann.table["log"]
    assert ann.ask(type="configure", rules={})["code"] == "started"


def test_hints_are_in_the_readers_language_until_the_host_turns_them_off(site):
    site.lay(position())
    ann = site.sit("ann")
    assert ann.ask(type="language", code="es") == DONE
    ann.send(type="hint")
    hint = ann.until(lambda message: message["type"] == "hint")
    assert hint["text"].startswith("Pista: ")
    assert ann.ask(type="move", version=0, action=hint["action"]) == DONE
    assert ann.ask(type="configure", hints=False) == DONE
    assert site.sit("bob").ask(type="hint")["code"] == "no_hints"


def test_a_message_with_a_wrong_field_changes_nothing(site, monkeypatch):
    monkeypatch.setattr(server, "MESSAGES_PER_SECOND", 1000)
    ann, table = lobby(site)
    before = site.saved(table).seats
    for wrong in ([[]], {"a": None}, -1, 1.5, "\ud800"):
        for kind, field in [
            ("sit", "seat"),
            ("start", "scores"),
            ("start", "hand_sizes"),
            ("rename", "name"),
            ("language", "code"),
            ("kick", "name"),
            ("arrange", "order"),
            *(("configure", field) for field in ("rules", "seats", "level", "seconds", "hints")),
            ("configure", "locked"),
            ("configure", "join_mid_round"),
            ("make_host", "name"),
            ("handicaps", "scores"),
            ("consider", "claim"),
        ]:
            assert ann.ask(**{"type": kind, "name": "Ann", field: wrong})["type"] == "refused"
    assert (site.saved(table).seats, site.saved(table).state) == (before, None)
