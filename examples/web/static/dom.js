// What every page shares. Text only ever enters the page as a text node, so a name can't be markup.

export const $ = (selector) => document.querySelector(selector);

const present = (children) => children.flat().filter((child) => child || child === 0);

/** An element: el("button.primary", {onclick}, "Deal"). Children that are false are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node[key] = value;
    else if (key.startsWith("--")) node.style.setProperty(key, value);
    else if (value !== false && value != null) node.setAttribute(key, value);
  }
  node.append(...present(children));
  return node;
}

export const fill = (selector, ...children) => $(selector).replaceChildren(...present(children));

export const words = (key) => key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");

export function showPage(id) {
  for (const page of ["settings", "lobby", "table"]) $(`#${page}`).hidden = page !== id;
}

export function toast(text) {
  fill("#toast", el("p", {}, text));
}

export function popUp(title, ...children) {
  const close = el("button", { onclick: () => $("#dialog").close() }, "Close");
  fill("#dialog", el("h2", { id: "dialog-title" }, title), ...children, close);
  if (!$("#dialog").open) $("#dialog").showModal();
}

/** The server's answer, or null once the user has been told why not. */
export async function post(path, body) {
  try {
    const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
    const answer = await response.json();
    if (response.ok) return answer;
    toast(answer.message);
  } catch {
    toast("The server can't be reached.");
  }
  return null;
}
