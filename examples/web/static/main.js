// The connection and the lobby.

import { $, el, fill, post, showPage, toast } from "./dom.js";
import { showSettings } from "./settings.js";
import { showTable } from "./table.js";

const table = new URLSearchParams(location.search).get("table");
const path = `api/tables/${encodeURIComponent(table)}`;
const tokenKey = `token:${table}`;
let socket;
let waiting = false; // for the answer to a message, so that a double tap sends only one

function connect() {
  let refused = null;
  socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
  socket.onopen = () => socket.send(JSON.stringify({ token: localStorage.getItem(tokenKey) }));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    waiting = false;
    refused = message.type === "refused" ? message : null;
    document.body.classList.remove("offline");
    if (refused) toast(message.message);
    else if (message.view && !canSit(message)) showTable(message, send);
    else showLobby(message);
  };
  socket.onclose = ({ code }) => {
    if (code === 1008 && refused?.code === "no_table") return showSettings();
    if (code === 1008 && refused?.code === "bad_token") localStorage.removeItem(tokenKey);
    document.body.classList.add("offline");
    setTimeout(connect, code === 1008 ? 5000 : 1500);
  };
}

function send(message) {
  if (waiting || socket.readyState !== WebSocket.OPEN) return;
  waiting = true;
  socket.send(JSON.stringify(message));
}

// Someone who came too late for one game can take a bot's seat for the next.
const canSit = ({ you, view, seats }) =>
  !you && view.phase === "game_over" && Object.values(seats).some((seat) => seat.bot);

function showLobby({ you, seats, rules }) {
  showPage("lobby");
  $("#link").value = location.href;
  $("#guest").hidden = Boolean(you);
  const row = ([player, { name, bot }]) =>
    el("li", { "data-bot": bot },
      el("bdi", {}, name),
      el("small", {}, player === you ? "you" : bot && "a bot, unless a friend sits here"),
      bot && !you && el("button.primary", { value: player }, "Sit here"));
  fill("#seats", Object.entries(seats).map(row));
  fill("#rules", rules.map((line) => el("li", {}, line)));
  fill("#begin", you === "p0"
    ? el("button.primary", { onclick: () => send({ type: "start" }) }, "Start the game")
    : el("p", {}, `${seats.p0.name} will start the game.`));
}

$("#link").onfocus = ({ target }) => target.select();
$("#join").onsubmit = async (event) => {
  event.preventDefault();
  const name = event.target.elements.name.value;
  const answer = await post(`${path}/seats`, { name, seat: event.submitter?.value });
  if (!answer) return;
  localStorage.setItem("name", name);
  localStorage.setItem(tokenKey, answer.token);
  location.reload();
};

for (const input of document.getElementsByName("name")) input.value = localStorage.getItem("name");
if (table) connect();
else showSettings();
