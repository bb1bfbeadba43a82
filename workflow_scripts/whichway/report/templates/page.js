"use strict";

const byId = (id) => document.getElementById(id);
const all = (root, selector) => [...root.querySelectorAll(selector)];
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Whether two rows are equal. Null and undefined both stand for no row.
function alike(one, other) {
  if (!one || !other) return !one && !other;
  return Object.keys({ ...one, ...other }).every((column) => (one[column] ?? "") === (other[column] ?? ""));
}

// Children that are strings become text, never markup.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A double click counts once: its second half may land on a button that the first has changed.
const once = (act) => (event) => event.detail < 2 && act();
const button = (label, act, className = "") => element("button", { className, onclick: once(act) }, label);

