// The table: the other players, the piles, the clock and the scores.

import { card, shape } from "./cards.js";
import { isMyTurn, me, send, table } from "./connection.js";
import { $, button, el, fill, named, popUp, showPage } from "./dom.js";
import { drawCard, front, showMoves, tile } from "./moves.js";
import { askToLeave, isAway, rules, showPeople, startButton, teamOf } from "./people.js";
import { listed, say, t } from "./texts.js";

let unread = false; // the last round's result stays up until it is put away, or you have to move
const routine = new Set(); // lines that only the full log has, so that they push no news out of sight

const resting = () => !table.playing || table.view.phase === "round_over";
const back = (name, small) => card(name, { side: 1 - table.view.side, small });
const nameOf = (player, names = table.names) => named(player === table.view.player ? t("You") : names[player]);

export function showTable(before) {
  const { view } = table;
  // Everyone else, clockwise from your left.
  const mine = view.players.indexOf(view.player);
  const others = [...view.players.slice(mine + 1), ...view.players.slice(0, Math.max(mine, 0))];
  const onlookers = table.guests + table.people.filter((person) => !person.seat && person.here).length;
  unread = resting() || (unread && !isMyTurn() && table.result !== null);
  showPage("table");
  document.body.classList.toggle("dark", view.side === 1);
  Object.assign($("#table").dataset, { version: table.version, phase: view.phase, myTurn: isMyTurn() });
  for (const { type, text } of table.events) {
    if (["passed", "answered", "question_asked"].includes(type)) routine.add(text);
  }
  $("#result").hidden = !unread;
  $("#others").dataset.many = others.length > 4;
  $("#others").style.setProperty("--half", Math.ceil(others.length / 2));
  fill("#show-people", t("People"), onlookers > 0 && el("b.count", { title: t("without a seat") }, onlookers));
  fill("#leave", me() ? t("Leave") : t("New table"));
  fill("#others", others.map(seat));
  fill("#piles", piles());
  fill("#result", unread && [result(), resultButtons()]);
  fill("#log", table.log.filter((line) => !routine.has(line)).slice(-30).map((line) => el("p", {}, line)));
  fill("#me", ownSeat());
  $(".seat[aria-current]")?.scrollIntoView({ block: "nearest" }); // a crowd may not fit
  showMoves(before);
  showClock();
}

/** What the rules show of their memories: beside a player, or with null in the middle. */
const badges = (player) => table.badges.filter((each) => each.player === player)
  .map(({ text, color }) => el("b.badge", {}, color && shape(color), text));

function notes(player) {
  const { view } = table;
  const person = table.playing && table.people.find((each) => each.seat === player);
  return [
    el("small.points", {}, t("{count} point", "{count} points", { count: view.scores[player] })),
    [
      teamOf(player, view.teams),
      !resting() && !view.active.includes(player) && t("out"),
      isAway(person) && (person.away ? t("away, a bot plays") : t("away")),
    ].map((text) => text && el("small", {}, text)),
    badges(player),
    table.called_uno.includes(player) && el("b.called", {}, t("UNO!")),
  ];
}

function seat(player) {
  const { view } = table;
  const size = view.hand_sizes[player] ?? 0;
  const current = table.playing && (player === view.current_player || table.awaited.includes(player));
  const faces = view.known_hands[player]?.map(tile) ?? view.backs[player]?.map((name) => back(name, true));
  const cards = faces ?? Array.from({ length: Math.min(size, 10) }, () => card());
  return el("div.seat", { "data-player": player, "aria-current": current },
    nameOf(player),
    el("b.count", { title: t("{count} card", "{count} cards", { count: size }), "data-last": size === 1 }, size),
    el("div.fan", { "data-faces": Boolean(faces) }, cards),
    el("div.notes", {}, notes(player)));
}

function ownSeat() {
  const { player } = table.view;
  if (me()?.away) {
    return [t("You count as away."), button(t("I'm back"), () => send({ type: "back" }), { class: "primary" })];
  }
  if (player) {
    return el("div.notes", { "data-player": player },
      el("bdi", {}, table.names[player]), notes(player), el("small", {}, t("Round {round}", { round: table.view.round })));
  }
  if (table.you) return t("You play in the next game.");
  if (me()?.waits_for === "round" && table.free_seats.length > 0) return t("You get a seat when this round ends.");
  const offers = !me() || table.free_seats.length > 0;
  return [
    me() ? t("You are waiting for a seat.") : t("You are watching."),
    offers && button(me() ? t("Take a seat") : t("Join"), showPeople, { class: "primary" }),
  ];
}

/** The cards that it is sure to cost, and each colour that has to be drawn for. */
function penalty() {
  const { count, until } = table.view.progress.penalty;
  return el("b.penalty", {}, count > 0 && `+${count}`, until.map((color) => ["+?", shape(color)]));
}

function piles() {
  const { view } = table;
  const pile = table.pile.replace(/\.$/, "");
  const isClaimed = view.unseen.face_down.includes(view.discard_pile.length - 1);
  return [
    button([back(view.draw_back), el("small", {}, pile)],
      drawCard(), { id: "draw", class: "pile", "aria-label": pile }),
    el("div.pile", { id: "discard", "data-claimed": isClaimed },
      view.discard_pile.slice(0, 3).reverse().map((name) => front(name)),
      isClaimed && el("small.tag", {}, t("face down")),
      view.pending_draw > 0 && penalty()),
    el("div.facts", {},
      view.color && el("div", {}, shape(view.color), table.color),
      el("div", { "data-direction": view.direction },
        el("img", { src: "clockwise.svg", alt: "" }), view.direction === 1 ? t("clockwise") : t("anticlockwise")),
      badges(null),
      table.last_line && el("p", { id: "last-play" }, table.last_line)),
  ];
}

/** The last round's hands and points. It uses the names of those who had the seats at the time. */
function result() {
  const { view, result: last } = table;
  const isOver = !table.playing;
  const names = isOver || !last ? table.names : { ...table.names, ...last.names };
  const winners = isOver ? view.winners : last?.winners ?? view.round_winners;
  const fields = { winners: listed(winners.map((player) => named(names[player]))), count: winners.length, round: last?.round ?? view.round };
  const heading = () => {
    if (!winners.length) return isOver ? t("The game ends with no winner") : t("The round is blocked, so nobody wins it");
    if (winners.length === 1 && winners[0] === view.player) return isOver ? t("You win the game") : t("You win round {round}", fields);
    if (isOver) return say("{winners} wins the game", "{winners} win the game", fields);
    return say("{winners} wins round {round}", "{winners} win round {round}", fields);
  };
  const row = (player) => el("tr", {},
    el("th", {}, nameOf(player, names)),
    el("td", {}, el("div.fan", { "data-faces": true }, last?.hands[player]?.map(tile))),
    el("td", {}, last?.worth[player]),
    el("td.won", {}, last?.points[player] ? `+${last.points[player]}` : ""),
    el("td", {}, view.scores[player]));
  return [
    (last || resting()) && el("header", {},
      last?.last_play && front(last.last_play.card, { title: t("The last card") }),
      el("h2", {}, heading())),
    el("table.scores", {},
      el("tr", {}, ["", t("Cards left"), t("Worth"), t("Scored"), t("Total")].map((text) => el("td", {}, el("small", {}, text)))),
      view.standings.flat().map(row)),
  ];
}

function resultButtons() {
  const putAway = () => { unread = false; showTable(table); };
  if (!table.playing) return el("div.tools", {}, startButton(t("Play again")), button(t("Seats and settings"), showPeople));
  return !resting() && button(t("The next round has begun"), putAway, { class: "primary" });
}

function showClock() {
  const timed = table?.playing && table.seconds > 0 && table.awaited.length > 0;
  const left = timed && Math.max(0, Math.ceil(table.seconds_left - (performance.now() - table.received) / 1000));
  $("#clock").textContent = timed ? `${left} s` : "";
  $("#table").dataset.hurry = Boolean(timed) && isMyTurn() && left <= Math.min(10, table.seconds / 2);
}

setInterval(showClock, 250);
$("#leave").onclick = () => (me() ? askToLeave() : location.assign("./"));
$("#show-people").onclick = showPeople;
$("#show-scores").onclick = () => popUp(t("Scores"), result);
$("#show-rules").onclick = () => popUp(t("Rules"), rules);
$("#show-log").onclick = () => popUp(t("Latest first"), () =>
  el("ul", {}, [...table.log].reverse().map((line) => el("li", {}, line))));
