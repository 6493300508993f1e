// Who sits where. The waiting room shows this, and so does the table's People dialog.

import { host, isHost, me, send, table } from "./connection.js";
import { $, button, closeDialog, copy, el, fill, named, popUp, showPage, toast } from "./dom.js";
import { handicapOf, showHandicaps } from "./handicaps.js";
import { languageChoice } from "./language.js";
import { lasting } from "./memory.js";
import { inPlainWords, levelTitle, showSettings } from "./settings.js";
import { listed, offer, say, t } from "./texts.js";
import { giveBack, invitation, isBorrowed, isForgetful, token } from "./token.js";

export const teamOf = (player, teams) => {
  const team = teams.findIndex((members) => members.includes(player));
  return team >= 0 && t("team {number}", { number: "ABCDE"[team] });
};
export const isAway = (person) => Boolean(person) && (person.away || !person.here);
export const showPeople = () => popUp(t("People"), people);
const guests = () => t("{count} guest is watching.", "{count} guests are watching.", { count: table.guests });

export function showLobby() {
  showPage("lobby");
  fill("#lobby-people", people());
  fill("#lobby-rules", rules());
  fill("#begin", startButton(t("Start the game")));
}

export function startButton(label) {
  if (isHost()) return button(label, start, { class: "primary" });
  if (!host()) return el("p", {}, t("The first to sit down is the host."));
  return el("p", {}, say("{name} will start the game.", { name: named(host().name) }));
}

function start() {
  const warnings = () => {
    const names = table.people.filter((person) => person.away || !person.seat).map(({ name }) => named(name));
    return [
      names.length > 0 && el("p", {}, say("The game would start without {names}.", { names: listed(names) })),
      table.guests > 0 && Object.values(table.seats).some((seat) => seat.bot) && el("p", {}, guests()),
    ];
  };
  const deal = () => send({ type: "start" }, ({ message }) => (message ? toast(inPlainWords(message)) : closeDialog()));
  if (!warnings().some(Boolean)) return deal();
  return popUp(t("Not everyone has a seat"), () => [warnings(), button(t("Start anyway"), deal, { class: "primary" })]);
}

/** The preset, and the library's sentences for what the host has changed. */
export function changes() {
  const { title, meaning } = offer.presets[table.settings.rules.base];
  return [
    el("p", {}, el("b", {}, `${title}. `), meaning),
    el("ul", {}, table.changes.map((line) => el("li.changed", {}, line)),
      Object.keys(table.handicaps).map((player) =>
        el("li.changed", {}, named(table.seats[player].name), `: ${handicapOf(player)}`))),
  ];
}

export const rules = () => [changes(), el("ul", {}, table.rules.map((line) => el("li", {}, line)))];

function people() {
  const waiting = table.people.filter((person) => !person.seat);
  const { locked, join_mid_round: atOnce } = table.settings;
  return [
    languageChoice(),
    nameForm(),
    el("ol.people", { id: "seats" }, Object.entries(table.seats).map(seatRow), waiting.map((person) =>
      row(person.name, [...notes(person), t("waiting for a seat")], hostButtons(person, t("Remove"))))),
    el("small", {}, locked && `${t("The host has locked the table.")} `, table.guests > 0 && guests()),
    el("div.tools", {},
      !me() && waitButton(),
      isHost() && [
        button(t("Settings"), showSettings),
        table.playing ? button(t("End the game"), askToEnd) : button(t("Handicaps"), showHandicaps),
        button(locked ? t("Unlock the table") : t("Lock the table"), () => send({ type: "configure", locked: !locked })),
        table.playing && !locked && button(atOnce ? t("Seat newcomers between rounds") : t("Seat newcomers at once"),
          () => send({ type: "configure", join_mid_round: !atOnce })),
      ],
      me() && [button(t("Use another device"), showOwnLink), button(t("Leave"), askToLeave)],
      isBorrowed() && button(t("Back to this browser's own seat"), giveBack)),
    link(t("Friends join by this link"), invitation, "link"),
    me() && isForgetful() && el("small.changed", {},
      t("This browser keeps no site data, so closing this tab loses your seat. Keep the link under “Use another device”.")),
  ];
}

const nameField = () => $("dialog[open] [name=player]") ?? $("#lobby [name=player]");

function nameForm() {
  const value = table.name ?? lasting.get("name") ?? "";
  const onsubmit = (event) => {
    event.preventDefault();
    const isSame = nameField().value === table.name;
    const sits = !me() || (!table.you && isSame && table.free_seats.length > 0);
    sendName(sits ? { type: "sit", seat: table.free_seats[0] } : { type: "rename" });
  };
  return el("form.inline", { onsubmit },
    el("label", {}, t("Your name"),
      el("input", { name: "player", value, required: true, maxlength: 64, autocomplete: "nickname", dir: "auto" })),
    el("button", { class: !me() && "primary" }, me() ? t("Rename") : t("Join")));
}

function sendName(message) {
  if (!nameField().reportValidity()) return;
  const name = nameField().value.trim();
  const go = () => {
    lasting.set("name", name);
    send({ ...message, name }, (answer) => {
      if (answer.type === "refused") toast(answer.message);
      else if (table.playing || !$("dialog [name=player]")) closeDialog();
    });
  };
  const twin = !me() && table.people.find((person) => !person.name.localeCompare(name, undefined, { sensitivity: "base" }));
  if (twin) explainTwin(twin.name, go);
  else go();
}

function explainTwin(name, go) {
  const hasHelp = () => table.people.some((person) => person.name !== name && !isAway(person));
  popUp(t("Is that you?"), () => [
    el("p", {}, say("{name} is at this table already. To get that seat back, open its private link here. It is in your old browser, under People, “Use another device”.", { name: named(name) })),
    el("p", {}, hasHelp()
      ? t("If you can't, ask the host to free the seat, and then sit there. Its points stay. While the host is away, another player acts for them.")
      : t("If you can't, wait under another name, and take no other seat. You then act for the host, so you can free the seat and sit there.")),
    button(t("I am someone else"), go),
  ]);
}

function waitButton() {
  const wait = table.free_seats.length > 0;
  if (wait && !table.playing) return null;
  return button(wait ? t("Wait for the next game") : t("Wait for a seat"), () => sendName({ type: "sit", wait }));
}

const notes = (person) => [
  person.name === table.name && t("you"),
  person.owner ? t("host") : person.host && t("acts for the host"),
  isAway(person) && t("away"),
];

const row = (name, said, ...buttons) =>
  el("li", {}, el("div", {}, named(name), el("small", {}, said.filter(Boolean).join(" · "))), buttons);

function seatRow([player, { name, bot }], place) {
  const person = table.people.find((each) => each.seat === player);
  const order = Object.keys(table.seats).filter((other) => other !== player);
  order.splice(place - 1, 0, player);
  const said = bot ? [levelTitle(table.settings.level)] : notes(person);
  return row(name, [...said, teamOf(player, table.teams), handicapOf(player)],
    table.free_seats.includes(player) &&
      button(t("Sit here"), () => sendName({ type: "sit", seat: player }), { class: !table.you && "primary" }),
    person && hostButtons(person, t("Free the seat")),
    isHost() && !table.playing && place > 0 &&
      button("↑", () => send({ type: "arrange", order }), { "aria-label": t("Move {name} up", { name }) }));
}

function hostButtons({ name, seat }, label) {
  const fields = { name: named(name) };
  const removal = seat ? say("{name} will lose their seat to a bot.", fields) : say("{name} will stop waiting.", fields);
  const handOver = say("{name} will be the host in your place.", fields);
  return isHost() && name !== table.name && [
    me().owner && button(t("Make host"), () => ask(t("Make host"), handOver, { type: "make_host", name })),
    button(label, () => ask(label, removal, { type: "kick", name })),
  ];
}

export function askToLeave() {
  const question = table.you ? t("A bot will take your seat. You can go on watching.") : t("You will stop waiting.");
  ask(t("Leave"), question, { type: "leave" });
}

const askToEnd = () => ask(t("End the game"), t("The game will end for everyone, with no winner."), { type: "end" });

function ask(label, question, message) {
  const agree = () => send(message) && closeDialog();
  popUp(label, () => [el("p", {}, question), button(label, agree, { class: "primary" })]);
}

function showOwnLink() {
  popUp(t("Use another device"), () => [
    el("p", {}, t("Whoever opens this link sees your cards and plays as you, so keep it to yourself.")),
    link(t("Private link"), `${invitation}#${token()}`, "own-link"),
  ]);
}

function link(label, value, name) {
  const isLocal = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  return el("form.inline", { onsubmit: () => false },
    el("label", {}, label, el("input", { name, value, readonly: true })),
    button(t("Copy"), ({ target }) => copy(target.form.elements[name])),
    isLocal && el("small", {},
      t("This link works only on this computer. To let others in, start the server with --host 0.0.0.0, and open this page by the computer's network address.")));
}
