// The table. It knows no rules: every button is one of the view's legal actions.

import { card, icon, shape } from "./cards.js";
import { $, el, fill, popUp, showPage, words } from "./dom.js";

const CLOCKWISE = "M20 12a8 8 0 1 1-3-6.2M18 1v5h-5";
let table, view, send;
let calling = false; // UNO was pressed ahead of the play that it goes with

const nameOf = (player) => (player === table.you ? "You" : table.seats[player].name);
const legal = (type) => view.legal_actions.filter((action) => action.type === type);
const isBluff = (play) => view.bluffs.some((bluff) => bluff.card === play.card);
const resting = () => view.phase === "round_over" || view.phase === "game_over";
const front = (name) => card(name, { dark: view.side === 1 });
const back = (name) => card(name, { dark: view.side === 0 });

function act(action) {
  $("#dialog").close();
  send({ type: "move", version: table.version, action });
}

export function showTable(message, sender) {
  const moved = message.version !== table?.version;
  const focused = document.activeElement?.dataset.key;
  [table, view, send] = [message, message.view, sender];
  calling &&= legal("play").some((play) => play.uno);
  if (moved && $("#dialog .choices")) $("#dialog").close();

  // Everyone else, clockwise from your left.
  const mine = view.players.indexOf(table.you);
  const others = [...view.players.slice(mine + 1), ...view.players.slice(0, Math.max(mine, 0))];
  const myTurn = view.current_player === table.you && view.phase !== "game_over";
  showPage("table");
  document.title = myTurn ? "Your turn · UNO table" : "UNO table";
  document.body.classList.toggle("dark", view.side === 1);
  Object.assign($("#table").dataset, { version: table.version, phase: view.phase, myTurn });
  fill("#round", `Round ${view.round}`);
  fill("#others", others.map(seat));
  fill("#middle", resting() ? results() : piles());
  fill("#log", table.log.map((line) => el("p", {}, line)));
  fill("#prompt", prompt());
  fill("#buttons", buttons());
  fill("#me", table.you ? seat(table.you) : "You are watching.");
  showHand();
  if (focused) $(`[data-key="${focused}"]`)?.focus();
  table.events.forEach(animate);
}

function seat(player) {
  const { name, bot, here } = table.seats[player];
  const size = view.hand_sizes[player] ?? 0;
  const team = view.teams.findIndex((members) => members.includes(player));
  const current = player === view.current_player && view.phase !== "game_over";
  const out = !resting() && !view.active.includes(player);
  const faces = view.known_hands[player]?.map(front) ?? view.backs[player]?.map(back);
  const cards = faces ?? Array.from({ length: Math.min(size, 10) }, () => card());
  const notes = [team >= 0 && `team ${"ABCDE"[team]}`, out && "out", !bot && !here && "away"];
  const timer = { "--whole": `${table.seconds}s`, "--gone": `${table.seconds_left - table.seconds}s` };
  return el("div.seat", { "data-player": player, "aria-current": current, "data-out": out },
    el("bdi", {}, name),
    player !== table.you && el("div.fan", { "data-faces": Boolean(faces) }, cards),
    el("b.count", { title: "cards in hand", "data-last": size === 1 }, size),
    el("small", {}, [`${view.scores[player]} points`, ...notes].filter(Boolean).join(" · ")),
    current && !bot && table.seconds > 0 && el("div.timer", timer));
}

function piles() {
  const [draw] = legal("draw");
  const discards = view.discard_pile.slice(0, 3).reverse();
  return [
    el("button.pile", { id: "draw", "aria-label": "Draw pile", disabled: !draw,
      onclick: () => act(draw) }, back(view.draw_back), el("small", {}, `${view.draw_size} left`)),
    el("div.pile", { id: "discard" }, discards.map(front),
      view.pending_draw > 0 && el("b.penalty", {}, `+${view.pending_draw}`)),
    el("div.facts", {},
      view.color && el("div", {}, shape(view.color), view.color),
      el("div", { "data-direction": view.direction },
        icon(CLOCKWISE), view.direction === 1 ? "clockwise" : "anticlockwise")),
  ];
}

function results() {
  const [winners, prize] =
    view.phase === "game_over" ? [view.winners, "game"] : [view.round_winners, "round"];
  const verb = winners.length > 1 || winners[0] === table.you ? "win" : "wins";
  const title = `${winners.map(nameOf).join(" and ") || "Nobody"} ${verb} the ${prize}`;
  const rows = view.standings.flatMap((group, place) => group.map((player) =>
    el("tr", {}, el("td", {}, place + 1), el("th", {}, nameOf(player)),
      el("td", {}, view.scores[player]))));
  return el("div.results", {}, el("h2", {}, title), el("table", {}, rows));
}

function prompt() {
  const who = nameOf(view.current_player);
  if (view.phase === "game_over") return table.you !== "p0" && `${nameOf("p0")} can start another.`;
  if (view.current_player !== table.you) {
    if (legal("play").length) return "You can jump in!";
    return view.phase === "round_over" ? `${who} deals next` : `${who} to play`;
  }
  return {
    turn: "Your turn",
    drawn: legal("play").length ? "You can play the card you drew" : "The card you drew won't go",
    penalty: "A penalty is coming your way",
    choose: view.question?.prompt,
    round_over: "Your deal",
  }[view.phase];
}

function button(action) {
  const label = {
    draw: view.phase === "penalty" ? "Take the cards" : "Draw",
    catch: action.target && `Catch ${nameOf(action.target)}!`,
    call_uno: "UNO!",
    choose_color: [shape(action.color), action.color],
  }[action.type];
  const attributes = { "data-action": action.type, "data-key": action.type };
  return el("button", { ...attributes, onclick: () => act(action) }, label ?? words(action.type));
}

function buttons() {
  if (view.phase === "game_over") {
    const again = el("button.primary", { onclick: () => send({ type: "start" }) }, "Play again");
    return table.you === "p0" && again;
  }
  const toggle = ({ target }) => target.setAttribute("aria-pressed", (calling = !calling));
  const early = legal("play").some((play) => play.uno) &&
    el("button", { "data-action": "call_uno", "aria-pressed": `${calling}`, onclick: toggle }, "UNO!");
  return [...view.legal_actions.filter((action) => action.type !== "play").map(button), early];
}

function showHand() {
  const cards = view.hand.map((name, i) => {
    const plays = legal("play").filter((play) => play.card === name);
    const drawn = name === view.drawn_card && i === view.hand.indexOf(name);
    const tag = plays.some(isBluff) ? "bluff" : drawn && "new";
    const attributes = { "data-key": name, disabled: !plays.length, onclick: () => pick(plays) };
    return el("button", attributes, front(name), tag && el("small.tag", {}, tag));
  });
  const rows = Math.ceil(cards.length / (innerWidth < 700 ? 10 : 18)) || 1;
  $("#hand").style.setProperty("--columns", Math.ceil(cards.length / rows) || 1);
  fill("#hand", cards);
}

/** Narrow the ways to play a card down to one, asking for a colour or a player where they differ. */
function pick(plays) {
  const field = ["color", "target"].find((key) => plays.some((p) => p[key] !== plays[0][key]));
  if (!field) return act(plays.find((play) => play.uno === calling) ?? plays[0]);
  const choice = (value) =>
    el("button", { onclick: () => pick(plays.filter((play) => play[field] === value)) },
      field === "color" ? [shape(value), value] : `${nameOf(value)} (${view.hand_sizes[value]})`);
  popUp(field === "color" ? "Name a colour" : "Swap hands with",
    el("div.choices", {}, [...new Set(plays.map((play) => play[field]))].map(choice)));
}

function spot({ zone, player }) {
  if (zone !== "hand") return $(`#${zone}`);
  return $(player === table.you ? "#hand" : `[data-player="${player}"]`);
}

function animate(event) {
  const shout = { uno_called: "UNO!", player_skipped: "Skipped", catch_made: "Catch!",
    challenge_made: "Challenge!" }[event.type];
  if (shout) $(`[data-player="${event.player}"]`)?.append(el("b.shout", {}, shout));
  if (event.type === "hand_shown" && !resting()) {
    popUp(`${nameOf(event.player)} held`, el("div.shown", {}, event.cards.map(front)));
  }
  if (event.type !== "cards_moved" || matchMedia("(prefers-reduced-motion)").matches) return;
  const ends = [spot(event.source), spot(event.destination)];
  if (ends.includes(null)) return;
  const path = ends.map((end) => {
    const { x, y, width, height } = end.getBoundingClientRect();
    return { left: `${x + width / 2}px`, top: `${y + height / 2}px` };
  });
  for (let i = 0; i < Math.min(event.count, 6); i++) {
    const flier = document.body.appendChild(el("div.flier", {}, front(event.cards?.[i])));
    const timing = { duration: 320, delay: 70 * i, easing: "ease-out", fill: "both" };
    flier.animate(path, timing).onfinish = () => flier.remove();
  }
}

const list = (lines) => el("ul", {}, lines.map((line) => el("li", {}, line)));
$("#show-rules").onclick = () => popUp("The rules", list(table.rules));
$("#show-log").onclick = () => popUp("Latest first", list([...table.log].reverse()));
addEventListener("resize", () => view && showHand());
