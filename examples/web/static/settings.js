// The settings page. It knows no preset or option by name: the server describes them all.

import { card } from "./cards.js";
import { $, el, fill, post, showPage, toast, words } from "./dom.js";

/** The control for an option, and a function that reads it. */
function control(id, { value, choices, limits }) {
  if (Object.keys(choices).length) {
    const items = Object.keys(choices).map((choice) =>
      el("option", { value: choice, selected: choice === value }, words(choice)));
    return [el("select", { id }, items), (input) => input.value];
  }
  if (limits) {
    const [min, max] = limits;
    const attributes = { id, type: "number", min, max, value, required: true };
    return [el("input", attributes), (input) => input.valueAsNumber];
  }
  if (typeof value === "boolean") {
    return [el("input", { id, type: "checkbox", checked: value }), (input) => input.checked];
  }
  const placeholder = '{"red-0": 0, "wild": {"count": 8, "points": 40}}';
  const text = Object.keys(value).length > 0 && JSON.stringify(value);
  return [el("textarea", { id, placeholder }, text), (input) => JSON.parse(input.value || "{}")];
}

export async function showSettings() {
  const { presets, levels } = await (await fetch("api/settings")).json();
  const fields = $("#settings").elements;
  let readers = [];

  function showOptions(base) {
    readers = [];
    fill("#options", Object.entries(presets[base].options).map(([name, option]) => {
      const [input, read] = control(`option-${name}`, option);
      const meaning = el("small");
      input.onchange = () => (meaning.textContent = option.choices[input.value] ?? option.meaning);
      input.onchange();
      readers.push(() => [name, read(input)]);
      return el("label.option", {}, words(name), input, meaning);
    }));
  }

  const fan = ["red-7", "yellow-reverse", "wild", "green-skip", "blue-draw2"];
  fill("#banner", fan.map((name, i) => card(name, { "--i": i - 2 })));
  fill("#presets", Object.entries(presets).map(([base, { meaning }], i) =>
    el("label", {},
      el("input", { type: "radio", name: "base", value: base, checked: i === 0,
        onchange: () => showOptions(base) }),
      el("b", {}, words(base)),
      el("small", {}, meaning))));
  fill("[name=level]", levels.map((level, i) => el("option", { selected: i === 1 }, level)));
  showOptions(fields.base.value);
  showPage("settings");

  $("#settings").onsubmit = async (event) => {
    event.preventDefault();
    let options;
    try {
      options = Object.fromEntries(readers.map((read) => read()));
    } catch (error) {
      return toast(`The changes to the deck must be JSON. ${error.message}`);
    }
    const answer = await post("api/tables", {
      name: fields.name.value,
      seats: fields.seats.valueAsNumber,
      level: fields.level.value,
      seconds: Number(fields.seconds.value),
      rules: { base: fields.base.value, ...options },
    });
    if (!answer) return;
    localStorage.setItem("name", fields.name.value);
    localStorage.setItem(`token:${answer.table}`, answer.token);
    location.search = `?table=${answer.table}`;
  };
}
