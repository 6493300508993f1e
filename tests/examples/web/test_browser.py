"""The table in a real browser. With UNO_REQUIRE_BROWSER set, a missing one fails these tests."""

import importlib.util
import json
import os
import shutil
import tomllib
from urllib.parse import urljoin

import pytest

import uno_engine as uno
from examples.web import server, settings

pytestmark = pytest.mark.slow

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
NAME = "<script>alert(1)</script>"

PHONE, LANDSCAPE = {"width": 390, "height": 664}, {"width": 664, "height": 340}
CORNER = {"x": 12, "y": 20}  # the part of a card that is always in sight
HANDS = {"ann": "red-5 red-1 red-2", "bob": "red-7 blue-8 blue-9", "cy": "green-4 green-6"}

BEFORE_EACH_PAGE = """
  const player = new URLSearchParams(location.search).get("as");
  if (player) localStorage.setItem("token:t", `token-${player}`);

  // Taps are `gap` milliseconds apart, however fast or slow this machine is.
  let now = 0;
  window.gap = 1000;
  const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: (now += gap) });
  addEventListener("click", stamp, true);

  // The network takes `lag` ms each way. A socket that `isDead` stays open, and loses all.
  window.sent = [];
  const carry = (socket, deliver) =>
    socket.isDead || (window.lag ? setTimeout(deliver, lag) : deliver());
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      window.socket = this;
      this.addEventListener("message", (event) => carry(this, () => this.reader?.(event)));
    }
    set onmessage(reader) { this.reader = reader; }
    send(text) {
      if (!text.includes('"ping"')) sent.push(text);
      if (!window.isSlow) carry(this, () => super.send(text));
    }
  };
"""

OUT_OF_SIGHT = """() => [...document.querySelectorAll(
    "nav button, .seat > bdi, #discard, #status > *, #hand [data-part=corner], #main, #uno")]
  .filter((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const seen = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return !isInside || !(node.closest("button") ?? node).contains(seen);
  }).map((node) => node.outerHTML)"""


@pytest.fixture(scope="module")
def phones():
    """Two pages with nothing in common. They are slow to make, so the tests share them."""
    if not (CHROMIUM and importlib.util.find_spec("playwright")):
        give_up = pytest.fail if "UNO_REQUIRE_BROWSER" in os.environ else pytest.skip
        give_up("needs playwright, and chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        pages = [browser.new_page(permissions=["clipboard-read"]) for _ in range(2)]
        for page in pages:
            page.add_init_script(BEFORE_EACH_PAGE)
        yield pages


@pytest.fixture
def visit(phones, site, monkeypatch):
    """Opens a page on the next phone. A script's error, or an alert, fails the test."""
    monkeypatch.setattr(server, "MESSAGES_PER_SECOND", 1000)
    used, faults = [], []

    def note(fault):
        faults.append(fault.message)

    def visit(player=None, url="?table=t"):
        page = phones[len(used)]
        used.append(page)
        page.on("pageerror", note)
        page.on("dialog", note)
        page.set_viewport_size(PHONE)
        page.emulate_media(reduced_motion="reduce")
        page.goto(urljoin(f"http://{site.address}/", f"{url}&as={player}" if player else url))
        see(page, ".page:not([hidden])")
        return page

    yield visit
    for page in used:
        page.remove_listener("pageerror", note)
        page.remove_listener("dialog", note)
        page.evaluate("""() => {
          localStorage.clear();
          sessionStorage.clear();
        }""")
        page.goto("about:blank")
    assert not faults


@pytest.fixture
def stranger(phones, site):
    """Opens a page in a browser of its own, with other settings than the shared phones have."""
    pages, faults = [], []

    def stranger(url="", script="", **browser):
        page = phones[0].context.browser.new_page(**{"viewport": PHONE} | browser)
        pages.append(page)
        page.on("pageerror", lambda fault: faults.append(fault.message))
        page.add_init_script(BEFORE_EACH_PAGE + script)
        page.goto(urljoin(f"http://{site.address}/", url))
        return page

    yield stranger
    for page in pages:
        page.close()
    assert not faults


def position(hands=HANDS, draw="", **options):
    return uno.position(hands, top="red-3", draw=draw, rules=uno.build_rules(**options))


def see(page, selector, text=""):
    """Wait until something with this text is showing, and its message has been answered."""
    is_showing = """([selector, text]) => document.body.ariaBusy !== "true" &&
      [...document.querySelectorAll(selector)]
        .some((node) => node.checkVisibility() && node.textContent.includes(text))"""
    page.wait_for_function(is_showing, arg=[selector, text])


def reach(page, version):
    see(page, f"#table[data-version='{version}']")


def press(page, name, within=""):
    ready = page.locator(f"body:not([aria-busy=true]) {within}")
    ready.get_by_role("button", name=name, exact=True).click(position=CORNER)


def tap(page, box):
    """Tap a place on the screen, whatever is there by now."""
    page.mouse.click(box["x"] + CORNER["x"], box["y"] + CORNER["y"])


def answer(client, site, kind):
    """Make a move from a plain connection, whatever it has heard so far."""
    move = {"version": site.saved().version, "action": {"type": kind}}
    assert client.ask(type="move", **move) == {"type": "done"}


def moves_sent(page):
    messages = map(json.loads, page.evaluate("sent"))
    return [message["action"]["type"] for message in messages if "action" in message]


# Opening a table.


def test_two_players_finish_a_round(visit):
    ann = visit(url="")
    ann.fill("[name=name]", "Ann")
    ann.fill("[name=seats]", "2")
    ann.select_option("[name=seconds]", "0")
    press(ann, "Open the table")
    see(ann, "#lobby", "This link works only on this computer")
    press(ann, "Copy")
    see(ann, "#toast", "copied")

    guest = visit(url=ann.evaluate("navigator.clipboard.readText()"))
    guest.fill("[name=player]", NAME)
    press(guest, "Sit here")
    see(ann, "#seats", NAME)
    press(ann, "Handicaps")
    for field in ann.get_by_label("Cards dealt").all():
        field.fill("1")
    ann.get_by_label("Points to start").first.fill("100")
    press(ann, "Save")
    see(guest, "#seats", "dealt 1 card · starts with 100 points")
    press(ann, "Start the game")

    for version in range(1, 200):
        if version == 2:
            guest.reload()
        for page in (ann, guest):
            reach(page, version)
        if ann.is_visible("#result"):
            break
        mover = ann if ann.get_attribute("#table", "data-my-turn") == "true" else guest
        tap(mover, mover.locator("#hand :not([aria-disabled]) > .card, #main").first.bounding_box())
        if mover.is_visible("#picker"):
            mover.locator(".choices button").first.click()

    assert version > 2
    assert (ann.inner_text("#result h2"), guest.inner_text("#result h2")) in [
        ("You win round 1", "Ann wins round 1"),
        (f"{NAME} wins round 1", "You win round 1"),
    ]
    assert int(ann.locator(".scores tr", has_text="You").locator("td").last.inner_text()) >= 100
    assert ann.inner_text("#others bdi") == NAME
    assert ann.locator("body script").count() == 0
    assert ann.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_settings_keep_what_was_chosen_and_say_what_is_wrong(visit):
    ann = visit(url="")
    options = uno.CLASSIC.options.values()
    assert ann.locator("#presets input").count() == len(uno.PRESETS)
    assert ann.locator("[id^=option-]").count() == len(options)
    assert set(ann.locator("#options summary").all_inner_texts()) == {o.group for o in options}

    ann.fill("[name=name]", "Ann")
    deal, size = ann.locator("[data-group='The deal'] summary"), ann.locator("#option-hand_size")
    deal.click()
    size.fill("")
    deal.click()
    press(ann, "Open the table")
    assert size.is_visible()
    size.fill("100")
    ann.check("[value=party]")
    press(ann, "Open the table")
    see(ann, "#error", "“Cards dealt” of 100")
    size.fill("5")
    press(ann, "Open the table")
    see(ann, "#lobby")
    assert ann.text_content("#lobby-rules b") == "Party. "
    assert ann.text_content("#lobby-rules .changed") == "Each player is dealt 5 cards."
    ann.go_back()
    see(ann, "#changes", "Cards dealt: 5")
    assert ann.is_checked("[value=party]")


def test_settings_that_fail_to_load_are_reported(visit, phones):
    phones[0].route("**/api/settings?*", lambda route: route.abort(), times=1)
    ann = visit(url="")
    assert "couldn't be loaded" in ann.inner_text("#problem")
    press(ann, "Try again")
    see(ann, "#settings")


def test_a_wrong_link_is_reported(visit):
    assert visit(url="?table=gone").inner_text("#problem p") == "There is no table at this link."


def test_the_host_changes_the_settings_after_a_game_and_deals_again(visit, site):
    hands = {"ann": "red-1", "bob": "blue-5", "cy": "blue-6", "dee": "blue-7"}
    site.lay(position(hands, scoring="single_round"), bots=["cy", "dee"])
    ann = visit("ann")
    press(ann, "red 1")
    press(ann, "Seats and settings")
    press(ann, "Settings")
    ann.click("[data-group=Teams] summary")
    ann.check("#option-teams")
    ann.uncheck("[name=hints]")
    press(ann, "Save")
    press(ann, "Seats and settings")
    said = ann.locator("#seats small").all_inner_texts()
    assert said[:3] == ["you · host · team A", "away · team B", "medium bot · team A"]
    press(ann, "Close")
    press(ann, "Play again")
    see(ann, "#me", "team A")
    assert not ann.is_visible("#hint")


# People come and go.


def test_a_player_leaves_and_a_bot_plays_on(visit, site):
    site.lay(position())
    ann, bob = site.sit("ann"), visit("bob")
    ann.move("play", card="red-5")
    reach(bob, 1)
    press(bob, "Leave")
    assert site.saved().seats[1].name == "Bob"  # he is asked first
    press(bob, "Leave", within="dialog")
    assert "Adabot takes over from Bob" in ann.hears("Adabot plays red 7")["log"]
    see(bob, "#me", "You are watching")
    assert bob.locator("#hand .card").count() == 0


def test_when_the_host_leaves_another_player_frees_the_seat_and_deals(visit, site, impatient):
    site.lay(position({"ann": "red-1", "bob": "blue-5"}, scoring="single_round"))
    ann = site.sit("ann")
    ann.move("play", card="red-1")
    ann.at(1)
    bob = visit("bob")
    see(bob, "#result", "Ann will start the game")
    ann.connection.close()
    see(bob, "#toast", "You act for the host")
    press(bob, "Seats and settings")
    for _ in ("ask", "confirm"):
        press(bob, "Free the seat")
    see(bob, "#log", "The host removes Ann")
    press(bob, "Play again")
    see(bob, "#others", "Adabot")
    assert site.saved().playing


def test_a_latecomer_takes_over_a_bot_and_moves_to_another_device(visit, site):
    site.lay(position(), bots=["cy"])
    dee = visit()
    ann = site.sit("ann")
    assert ann.table["guests"] == 1
    press(dee, "Join")
    dee.fill("dialog [name=player]", "Dee")
    press(dee, "Sit here")
    see(dee, "#me", "You get a seat when this round ends.")
    ann.ask(type="configure", join_mid_round=True)
    see(dee, "#log", "Dee takes over from Cy")
    see(dee, "#hand [data-card=green-4]")
    press(dee, "People")
    press(dee, "Use another device")
    tablet = visit(url=dee.input_value("[name=own-link]"))
    see(tablet, "#hand [data-card=green-4]")
    assert "#" not in tablet.url


def test_a_latecomer_in_the_winners_seat_has_not_won(visit, site):
    site.lay(position({"cy": "red-1", "ann": "blue-5"}, scoring="single_round"), bots=["cy"])
    site.sit("ann").at(1)
    dee = visit()
    press(dee, "Join")
    dee.fill("dialog [name=player]", "Dee")
    press(dee, "Sit here")
    see(dee, "#me", "You play in the next game")
    assert dee.inner_text("#result h2") == "Cy wins the game"
    assert "The game goes to Cy" in dee.text_content("#log")


def test_a_page_whose_connection_drops_catches_up_by_itself(visit, site):
    site.lay(position())
    bob = visit("bob")
    bob.evaluate("socket.close()")
    site.sit("ann").move("play", card="red-5")
    reach(bob, 1)
    press(bob, "red 7")
    reach(bob, 2)
    assert str(site.saved().state.top) == "red-7"


# A tap does what was meant.


def test_a_double_tap_makes_one_move(visit, site):
    hands = {"ann": "red-skip red-reverse blue-1 blue-2", "bob": "blue-8"}
    site.lay(position(hands, draw="red-9", drawn_card="may_play"))
    ann = visit("ann")
    for version, (first, second) in enumerate([("#hand button", "Reverse"), ("#main", "Pass")], 1):
        place = ann.locator(first).first.bounding_box()
        place["x"] += place["width"] / 2  # so that it is on the next card too
        tap(ann, place)
        reach(ann, version)
        under = "([x, y]) => document.elementFromPoint(x, y).closest('button').outerHTML"
        assert second in ann.evaluate(under, [place[axis] + CORNER[axis] for axis in "xy"])
        ann.evaluate("gap = 160")
        tap(ann, place)
        ann.evaluate("gap = 1000")
    assert moves_sent(ann) == ["play", "draw"]


def test_a_late_catch_costs_nothing(visit, site):
    site.lay(position({"ann": "red-5 red-1", "bob": "red-7 blue-8 blue-9"}))
    ann, bob = site.sit("ann"), visit("bob")
    ann.move("play", card="red-5")
    ann.at(1)
    see(bob, "#catch", "Catch Ann")
    catch, draw = (bob.locator(button).bounding_box() for button in ("#catch", "#main"))

    bob.evaluate("isSlow = true")
    tap(bob, catch)  # before the call, but the call reaches the server first
    assert bob.evaluate("getComputedStyle(document.body, '::before').content") == '"Sending…"'
    ann.move("call_uno")
    ann.at(2)
    bob.evaluate("isSlow = false; socket.send(sent.pop())")
    see(bob, "#toast", "Too late")
    tap(bob, catch)  # after the call
    assert moves_sent(bob) == ["catch"]
    assert bob.locator("#main").bounding_box() == draw
    state = site.saved().state
    assert (state.current_player, len(state.hand("bob"))) == ("bob", 3)


def test_dialogs_follow_the_game_and_the_keyboard_stays_in_the_hand(visit, site):
    site.lay(
        position({"ann": "red-5 red-1 red-2", "bob": "red-7 red-8", "cy": "blue-1 red-9 wild"})
    )
    ann, bob, cy = site.sit("ann"), site.sit("bob"), visit("cy")
    press(cy, "Log")
    ann.move("play", card="red-5")
    see(cy, "dialog", "Ann plays red 5")
    bob.at(1)
    bob.move("play", card="red-7")
    reach(cy, 2)
    assert not cy.is_visible("dialog")

    cy.press("[data-card=wild]", "Enter")
    bob.at(2)
    bob.move("call_uno")
    reach(cy, 3)
    assert cy.inner_text("#picker :focus") == "red"
    cy.keyboard.press("Enter")
    reach(cy, 4)
    assert cy.locator("#hand :focus").count() == 1


def test_a_jump_in_a_swap_a_catch_and_a_challenge(visit, site):
    hands = {"ann": "red-7 red-1 blue-9", "bob": "red-3 red-4", "cy": "wild-draw4 red-9"}
    site.lay(position(hands, base="party"))
    ann, phone = visit("ann"), visit("bob")

    press(phone, "red 3")
    press(ann, "Catch Bob")
    phone.goto(phone.url.replace("bob", "cy"))
    reach(phone, 2)
    press(phone, "UNO!")
    press(phone, "Wild Draw Four bluff")
    press(phone, "red")
    see(ann, "#prompt", "if you are wrong you draw more")
    press(ann, "Challenge")
    see(ann, "#toast", "You challenge Cy: it was a bluff")
    assert ann.get_attribute("#toast .card", "aria-label") == "red 9"
    press(ann, "red 7")
    press(ann, "Bob 3 cards")
    reach(phone, 5)
    assert "Cy calls UNO" in ann.text_content("#log")
    assert phone.inner_text("#last-play") == "Ann plays red 7"
    assert set(map(str, site.saved().state.hand("bob"))) == {"red-1", "blue-9"}


@pytest.mark.parametrize(
    ("base", "hand", "taps", "logged"),
    [
        (
            "flex",
            "red-skip-flex",
            ["red Skip (flex)", "Flex: red Skip (skips everyone)"],
            "power card",
        ),
        (
            "liars",
            "blue-8-liar",
            ["Claim", "red 0 (liar)", "blue 8 (liar) bluff"],
            "You say it is red 0",
        ),
    ],
)
def test_the_editions_own_moves_can_be_made(visit, site, base, hand, taps, logged):
    site.lay(position({"ann": f"{hand} blue-1 red-5", "bob": "red-7"}, base=base), bots=["bob"])
    ann = visit("ann")
    for name in taps:
        press(ann, name)
    see(ann, "#log", logged)


def test_a_rules_memory_is_shown_beside_a_seat_and_in_the_middle(visit, site):
    rules = uno.build_rules("flex", turn_limit=9)
    site.lay(uno.position({"ann": "red-1 blue-1", "bob": "red-7"}, "red-3", rules=rules))
    ann = visit("ann")
    see(ann, ".seat .badge", "power green")
    see(ann, "#piles .badge", "Turns left: 9")


def test_a_question_shows_its_answers_at_once(visit, site):
    site.lay(position({"bob": "wild-roulette red-1 red-2", "ann": "red-7"}, base="no_mercy"))
    ann = visit("ann")
    site.sit("bob").move("play", card="wild-roulette")
    press(ann, "Blue", within="#picker")
    see(ann, "#log", "You name blue")


# A player can tell what happened.


def test_a_flip_shows_the_dark_side_and_the_light_backs(visit, site):
    site.lay(position({"ann": "red-flip red-1 red-2", "bob": "blue-5 green-6"}, base="flip"))
    ann = visit("ann")
    press(ann, "red Flip")
    reach(ann, 1)
    backs = ann.locator("#others .card").all()
    assert {back.get_attribute("aria-label") for back in backs} == {"blue 5", "green 6"}
    assert (
        ann.locator("#hand .card:has(rect[fill='#15131f'])").count() == 2
    )  # the dark side's black


def test_the_cards_follow_the_readers_language_and_outlast_a_failed_request(visit, site):
    site.lay(position({"ann": "wild-swap red-1", "bob": "red-7"}, cards={"wild-swap": 1}))
    ann = visit("ann")
    see(ann, "#hand", "WILD SWAP")
    ann.route("**/pictures?*", lambda request: request.abort(), times=1)
    assert site.sit("ann").ask(type="language", code="es") == {"type": "done"}
    see(ann, "#hand", "ROJO")
    assert ann.get_attribute("#discard .card", "aria-label") == "3 rojo"


def test_cards_fly_unless_motion_is_reduced_and_a_result_stays(visit, site):
    site.lay(position({"bob": "red-skip red-1", "ann": "blue-5 blue-6"}, uno_call="automatic"))
    bob, ann = site.sit("bob"), visit("ann")
    ann.evaluate("""() => {
      const { animate } = Element.prototype;
      window.flights = 0;
      Element.prototype.animate = function (...all) { flights++; return animate.apply(this, all); };
    }""")
    for version, card in enumerate(("red-skip", "red-1"), 1):
        bob.move("play", card=card)
        bob.at(version)
        reach(ann, version)
        assert ann.evaluate("flights") == version - 1
        ann.emulate_media(reduced_motion="no-preference")
    assert ann.get_attribute("#result header .card", "aria-label") == "red 1"
    assert ann.locator("#result .won").all_inner_texts() == ["+11", ""]


def test_a_time_out_is_warned_of_and_told(visit, site):
    site.lay(position(), seconds=600)
    host, ann = site.sit("ann"), visit("ann")
    press(ann, "Hint")
    see(ann, "#prompt", "Hint: red")
    assert ann.get_attribute("#table", "data-hurry") == "false"
    ann.evaluate("performance.now = () => 1e9")
    see(ann, "[data-hurry=true] #clock", "0 s")
    host.send(type="configure", seconds=1)
    see(ann, "#log", "Ann is out of time")
    assert "You ran out of time" in ann.text_content("#toast")


def test_a_right_to_left_name_stays_before_its_score(visit, site):
    site.lay(position())
    assert site.sit("ann").ask(type="rename", name="שרה") == {"type": "done"}
    ann = visit("ann")
    name, score = (ann.locator(f"#me {part}").bounding_box() for part in ("bdi", ".points"))
    assert name["x"] + name["width"] <= score["x"]


@pytest.mark.parametrize(
    ("seats", "options"),
    [(4, {"hand_size": 22}), (8, {"base": "flip"}), (6, {"teams": True}), (10, {"base": "flip"})],
    ids=["22 cards", "eight seats of Flip", "six seats", "ten seats of Flip"],
)
def test_everything_is_in_sight_upright_and_in_landscape(visit, site, seats, options):
    players = ["ann", *(f"friend {n}" for n in range(1, seats))]
    site.lay(uno.new_game(players, rules=uno.build_rules(**options), seed=3), seconds=600)
    ann = visit("ann")
    assert ann.locator("#hand .card").count() >= options.get("hand_size", 7)
    for size in ({"width": 390, "height": 780}, PHONE, LANDSCAPE, {"width": 844, "height": 390}):
        ann.set_viewport_size(size)
        ann.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
        assert ann.evaluate(OUT_OF_SIGHT) == [], size


def test_a_penalty_with_no_fixed_size_shows_its_colour(visit, site):
    hands = {"bob": "wild-drawcolor red-1 red-2", "ann": "red-7"}
    site.lay(position(hands, cards={"wild-drawcolor": 1}))
    ann = visit("ann")
    site.sit("bob").move("play", card="wild-drawcolor", color="blue")
    see(ann, ".penalty .shape")
    assert ann.inner_text(".penalty") == "+?"


def test_a_toast_is_heard_inside_a_dialog_and_hides_no_seat(visit, site):
    site.lay(position({"bob": "wild-draw4 red-1 red-2 red-4", "ann": "red-7", "cy": "blue-1"}))
    ann = visit("ann")
    site.sit("bob").move("play", card="wild-draw4", color="blue")
    press(ann, "Challenge")
    see(ann, "#toast .card")
    toast, seats = (ann.locator(part).bounding_box() for part in ("#toast", "#others"))
    assert toast["y"] >= seats["y"] + seats["height"]
    press(ann, "People")
    ann.fill("dialog [name=player]", "Bob")
    press(ann, "Rename")
    see(ann, "dialog [role=alert]", "that one is taken")


# Slow and dead networks.


def test_uno_tapped_while_the_card_is_on_its_way_is_called_in_time(visit, site, monkeypatch):
    monkeypatch.setattr(settings, "CALL_SECONDS", 600)  # however slow this machine is
    site.lay(position({"ann": "red-5 red-1", "bob": "blue-7 blue-8"}))
    ann, bob = visit("ann"), site.sit("bob")
    ann.evaluate("""() => {
      window.lag = 250;
      for (const part of ["[data-card=red-5]", "#uno"]) document.querySelector(part).click();
    }""")
    bob.at(1)
    catch = bob.ask(type="move", version=1, action={"type": "catch", "target": "ann"})
    assert catch["code"] in ("too_soon", "stale")
    see(ann, "#me .called")
    assert moves_sent(ann) == ["play", "call_uno"]
    assert len(site.saved().state.hand("ann")) == 1


def test_a_connection_that_dies_in_silence_is_noticed_and_replaced(visit, site):
    site.lay(position())
    bob, cy = visit("bob"), visit("cy")
    bob.evaluate("socket.isDead = true")
    site.sit("ann").move("play", card="red-5")
    press(bob, "Log")
    bob.evaluate("""() => document.querySelector("#offline").addEventListener(
      "beforetoggle", ({ target }) => { window.warning = target.textContent; })""")
    reach(bob, 1)
    assert "Reconnecting" in bob.evaluate("warning")
    assert not bob.is_visible("#offline")
    assert len(cy.evaluate("sent")) == 1  # one hello: a quiet game is not taken for a dead one


def test_a_button_that_another_players_move_has_changed_takes_no_tap_at_first(visit, site):
    hands = {"ann": "red-5-liar red-1 red-2", "bob": "red-9 blue-8", "cy": "green-4 green-6"}
    site.lay(position(hands, base="liars"))
    ann, cy, bob = site.sit("ann"), site.sit("cy"), visit("bob")
    ann.move("claim", card="red-5-liar")
    ann.at(1)
    ann.move("lay", card="red-5-liar")
    see(bob, "#main:not([aria-disabled])", "Pass")
    bob.evaluate("""() => {
      const main = document.querySelector("#main");
      new MutationObserver((_, watch) => {
        if (main.textContent === "Draw") { watch.disconnect(); main.click(); }
      }).observe(main, { subtree: true, characterData: true });
    }""")
    cy.at(2)
    cy.move("challenge")
    see(bob, "#main:not([aria-disabled])", "Draw")
    assert moves_sent(bob) == []


def test_a_quick_second_key_press_counts_on_another_button(visit, site):
    site.lay(position({"ann": "red-5 red-1", "bob": "blue-7"}))
    ann = visit("ann")
    ann.evaluate("gap = 100")
    ann.press("#uno", "Enter")
    ann.press("[data-card=red-5]", "Enter")
    see(ann, "#me .called")


# Liar's UNO.


def test_a_round_of_liars(visit, site):
    hands = {"ann": "red-7-liar blue-8-liar", "bob": "green-1 green-2", "cy": "green-4 green-6"}
    site.lay(position(hands, draw="yellow-9-liar", base="liars", drawn_card="may_play"))
    ann, bob, cy = visit("ann"), visit("bob"), site.sit("cy")

    # A claim is shown, and can be changed, until its card is laid.
    press(ann, "Claim")
    press(ann, "red 1 (liar) bluff")
    see(ann, ".claim [aria-label='red 1 (liar)']")
    press(ann, "Claim another")
    press(ann, "red 7 (liar)", within="#picker")
    press(ann, "Bob 2 cards")
    see(ann, ".claim", "Bob")
    assert site.saved().version == 0
    press(ann, "red 7 (liar)", within="#hand")
    reach(ann, 2)
    assert site.saved().state.hand("ann") == (uno.Card("blue-8-liar"),)

    # Somebody else's pass leaves Bob's hint, his dialog and the news as they are.
    press(bob, "Hint")
    press(bob, "Rules")
    cy.at(2)
    cy.move("pass")
    reach(bob, 3)
    assert bob.is_visible("dialog")
    assert bob.inner_text("#prompt").startswith("Hint: ")
    assert bob.locator("#log p").last.inner_text() == "Ann names you"
    press(bob, "Close")
    press(bob, "Pass")

    # Bob has Ann's last card now. He draws one that can only go down as a lie, and forgets UNO.
    press(bob, "Draw")
    press(bob, "yellow 9 (liar) bluff")
    press(bob, "red 2 (liar)")
    press(bob, "Lay it face down")
    see(bob, "#discard", "face down")
    press(bob, "UNO!")
    answer(cy, site, "pass")
    press(ann, "Pass")
    see(bob, "#me .called")

    # His last card is a lie too, and nobody doubts it.
    answer(cy, site, "draw")
    answer(cy, site, "pass")
    press(ann, "Draw")
    press(ann, "Pass")
    press(bob, "Claim")
    press(bob, "red 4 (liar)")
    press(bob, "Lay it face down")
    press(ann, "Pass")
    see(ann, "#prompt", "Waiting for Cy")
    answer(cy, site, "pass")
    see(bob, "#result h2", "You win round 1")
    see(ann, "#result h2", "Bob wins round 1")


# Your own cards.


def test_a_card_is_made_in_the_form_copied_out_pasted_back_and_played(visit, site):
    ann = visit(url="")
    ann.fill("[name=name]", "Ann")
    ann.fill("[name=seats]", "2")
    press(ann, "Make a card")
    ann.fill(".rule [name=title]", "Tax <b>")
    ann.fill(".rule [name=count]", "100")
    step = ann.get_by_role("group", name="Step 1")
    step.locator("[name=verb]").select_option("discard")
    step.get_by_label("More…").select_option("of")
    step.locator("[name=of]").select_option("all")
    see(ann, ".summary", "The card's player discards a card of any kind.")
    assert ann.get_attribute(".summary .card", "aria-label") == "Tax <b>"
    ann.get_by_label("Change or add a card…").select_option("red-0")
    ann.get_by_role("group", name="red 0").get_by_label("Copies").fill("0")

    press(ann, "Copy or paste the rules")
    press(ann, "Copy")
    file = ann.evaluate("navigator.clipboard.readText()")
    assert tomllib.loads(file) == {
        "base": "classic",
        "cards": {"red-0": {"count": 0}},
        "rule": [
            {"title": "Tax <b>", "card": "wild-mytaxb", "count": 100}
            | {"do": [{"discard": 1, "of": "all"}]}
        ],
    }
    press(ann, "Close")
    press(ann, "Reset")
    assert ann.locator(".rule").count() == 0
    press(ann, "Copy or paste the rules")
    ann.fill("#file", file.replace("discard", "discrad"))
    press(ann, "Use these rules")
    see(ann, "#file-error", "Did you mean")
    ann.fill("#file", file)
    press(ann, "Use these rules")
    press(ann, "Ready cards")
    ann.click("dialog .summary:has-text('Mirror')")
    see(ann, ".rule[data-open] .summary", "is sent back")

    press(ann, "Open the table")
    press(ann, "Start the game")
    see(ann, "#hand [data-card=wild-mytaxb]:not([aria-disabled])")
    tap(ann, ann.locator("#hand [data-card=wild-mytaxb]").first.bounding_box())
    press(ann, "red")
    see(ann, "#prompt", "Choose a card")
    tap(ann, ann.locator("#hand button").first.bounding_box())
    see(ann, "#log", "You also discard")


@pytest.mark.parametrize(
    ("step", "taps", "logged"),
    [
        ({"dare": "Sing"}, ["Done"], "says that it is done"),
        ({"show": 1, "or_draw": 2}, ["Draw 2"], "You draw 2"),
        ({"choose": [[{"draw": 1}], [{"draw": 3}]]}, ["2"], "You draw 3"),
        ({"discard": "all", "of": "called_number"}, ["8"], "You also discard blue 8"),
        ({"draw": 2, "who": "slowest"}, ["Slap!"], "draw"),
    ],
    ids=["done", "draw", "prefer", "number", "slap"],
)
def test_the_questions_of_steps_can_be_answered(visit, site, step, taps, logged):
    hands = {"ann": "red-9 blue-8 blue-1", "bob": "green-7"}
    site.lay(position(hands, rule=[{"card": "9", "do": [step]}]), bots=["bob"])
    ann = visit("ann")
    press(ann, "red 9")
    for text in taps:
        ann.locator("#picker button, #buttons :not([aria-disabled])", has_text=text).first.click()
    see(ann, "#log", logged)


def test_a_drawn_card_is_aimed_and_a_skip_is_answered(visit, site):
    trap = {"card": "wild-trap", "count": 1, "drawn": True, "do": [{"draw": 2, "who": "chosen"}]}
    shield = {"card": "wild-shield", "count": 1, "answers": "skip", "do": [{"block": True}]}
    hands = {"bob": "red-skip red-1 red-2", "ann": "wild-shield blue-1 blue-2", "cy": "green-4"}
    site.lay(position(hands, draw="green-9 wild-trap", rule=[trap, shield], drawn_card="keep"))
    ann, bob = visit("ann"), visit("bob")
    press(bob, "red Skip")
    press(ann, "Wild Shield")
    press(ann, "blue")
    see(ann, "#log", "is cancelled")
    answer(site.sit("cy"), site, "draw")
    press(bob, "Draw")
    press(bob, "Ann 2 cards")
    see(ann, "#log", "You draw 2")


# Languages.


def test_a_spanish_speaker_joins_in_spanish(stranger, site):
    site.lay(position(), bots=["cy"])
    site.sit("ann").move("play", card="red-5")
    eva = stranger("?table=t", locale="es-MX")
    see(eva, "#log", "Ann juega 5 rojo")
    assert eva.inner_text("#last-play") == "Ann juega 5 rojo"
    assert eva.get_attribute("html", "lang") == "es"
    press(eva, "Unirse")
    see(eva, "dialog", "Traducido por un modelo de lenguaje")
    eva.get_by_label("Tu nombre").last.fill("Eva")
    eva.keyboard.press("Enter")
    see(eva, "#me", "cuando termine esta ronda")
    site.sit("ann").ask(type="configure", join_mid_round=True)
    see(eva, "#hand", "VERDE")
    assert eva.inner_text("nav").split() == [
        "Gente",
        "Puntos",
        "Jugadas",
        "Reglas",
        "Pista",
        "Salir",
    ]
    press(eva, "Gente")
    eva.select_option("dialog [name=language]", "de")
    see(eva, "#show-rules", "Regeln")
    eva.reload()
    see(eva, "#log", "Ann spielt")


# Seats are not lost.


def test_a_private_link_destroys_no_other_seat(visit, site):
    site.lay(position())
    bob = visit("bob")
    table = f"http://{site.address}/?table=t"
    bob.goto(f"{table}#token-a")
    see(bob, "dialog", "was cut short")
    see(bob, "#me", "Bob")
    bob.goto(f"{table}#token-ann")
    see(bob, "dialog", "You play as Ann in this tab only")
    bob.reload()
    see(bob, "#me", "Ann")
    press(bob, "People")
    press(bob, "Back to this browser's own seat")
    see(bob, "#me", "Bob")


def test_a_browser_that_keeps_no_site_data_can_host(stranger):
    blocked = """for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new Error("Access is denied."); } });
    }"""
    ann = stranger(script=blocked)
    ann.fill("[name=name]", "Ann")
    press(ann, "Open the table")
    see(ann, "#lobby", "keeps no site data")
    assert "#" not in ann.url
    ann.goto(f"{ann.url}#cut-short")
    see(ann, "dialog", "was cut short")
    ann.reload()
    see(ann, "#seats", "you · host")


def test_somebody_who_types_their_own_name_is_told_how_to_get_the_seat_back(visit, site):
    site.lay(position(), bots=["cy"])
    site.sit("ann")
    bob = visit()
    press(bob, "Join")
    bob.fill("dialog [name=player]", "bob")
    bob.keyboard.press("Enter")
    see(bob, "dialog", "ask the host to free the seat")
    press(bob, "I am someone else")
    see(bob, "#log", "bob 2 is waiting for a seat")


def test_the_host_ends_locks_and_hands_over_and_the_others_miss_nothing(visit, site):
    site.lay(position(), bots=["bob", "cy"])
    ann, bob, dee = visit("ann"), visit(), site.guest("Dee")
    ann.click("#show-people")
    press(ann, "Seat newcomers at once")
    press(bob, "Join")
    bob.fill("dialog [name=player]", "Rob")
    bob.keyboard.press("Enter")
    see(bob, "#me", "Rob")
    press(ann, "Lock the table")
    see(ann, "dialog", "has locked the table")
    assert dee.ask(type="sit", name="Dee", seat="cy")["code"] == "locked"
    assert dee.ask(type="sit", name="Dee") == {"type": "done"}
    for _ in ("ask", "confirm"):
        press(ann, "End the game")
    see(bob, "#result h2", "The game ends with no winner")
    press(ann, "Play again")
    see(ann, "dialog", "The game would start without Dee.")
    press(ann, "Close")

    bob.goto("about:blank")  # he learns of both when he is back
    host = site.sit("ann")
    assert host.ask(type="configure", rules={"hand_size": 3}) == {"type": "done"}
    assert host.ask(type="kick", name="Rob") == {"type": "done"}
    bob.go_back()
    see(bob, "dialog", "You have lost your seat")
    see(bob, "dialog", "Each player is dealt 3 cards.")

    press(ann, "Close")
    press(ann, "Seats and settings")
    for _ in ("ask", "confirm"):
        press(ann, "Make host")
    dee.hears("Dee is now the host")


def test_somebody_who_waits_is_offered_a_free_seat(visit, site):
    site.lay(position(), bots=["cy"])
    site.sit("ann").ask(type="configure", join_mid_round=True)
    dee = visit()
    press(dee, "Join")
    dee.fill("dialog [name=player]", "Dee")
    press(dee, "Wait for the next game")
    press(dee, "Take a seat")
    press(dee, "Sit here")
    see(dee, "#hand [data-card=green-4]")


def test_the_handicaps_that_a_hosts_browser_kept_move_into_the_room(stranger, site):
    opened = site.post("tables", json={"name": "Ann"}).json()
    old = {"hand_sizes": {"p1": 3, "gone": 2}, "scores": {}}
    keep = f"localStorage['handicaps:{opened['table']}'] ??= {json.dumps(json.dumps(old))};"
    ann = stranger(f"?table={opened['table']}#{opened['token']}", keep)
    see(ann, "#seats", "dealt 3 cards")
