// The pins file. A panorama can have a pin of each scope: "place" says which front is meant, and
// "panorama" corrects this one alone, and wins.

const SCOPE_NOUNS = { panorama: "correction", place: "front pin" };

function pinsDraft(given, knows) {
  const describe = (rows) =>
    Object.entries(SCOPE_NOUNS)
      .map(([scope, noun]) => [rows.filter((row) => row.scope === scope).length, noun])
      .filter(([number]) => number)
      .map((each) => counted(...each))
      .join(", ") || "no pins";
  return new Draft({
    chapter: "places",
    name: "pins.csv",
    columns: ["path", "heading_deg", "scope"],
    keys: ["path", "scope"],
    required: ["path", "heading_deg"],
    read: (cells) => ({
      path: cells.path,
      heading_deg: headingIn(cells),
      scope: choiceIn(cells, "scope", ["", "place", "panorama"]) || "place",
    }),
    advice: "Run the same command again with --pins and this file, in place of any earlier --pins.",
    given, knows, describe,
  });
}

const pinOf = (pins, { path }) => pins.get({ path, scope: "panorama" }) ?? pins.get({ path, scope: "place" });

// A correction moves no other panorama, so a front pin that was set here by hand is taken back.
function correct(pins, { path }, heading_deg, partOfAChoice) {
  const front = { path, scope: "place" };
  const takenBack = pins.get(front) && !partOfAChoice ? [front] : [];
  const set = [{ path, heading_deg, scope: "panorama" }, ...takenBack.flatMap((row) => pins.asGiven(row) ?? [])];
  pins.change(`Corrected ${path}. No other panorama will move.`, { remove: takenBack, set });
}

function pinFront(pins, { path }, heading_deg) {
  pins.change(`Pinned the front in ${path}. To turn the whole place, pin it in three to five panoramas that are not in doubt.`, {
    remove: [{ path, scope: "panorama" }],
    set: [{ path, heading_deg, scope: "place" }],
  });
}

const unpin = (pins, pin) => pins.change(`Removed the ${SCOPE_NOUNS[pin.scope]} of ${pin.path}.`, { remove: [pin] });

// Every pin, also of panoramas that the page does not hold.
function listPins(pins, details) {
  const line = (pin) => {
    const origin = pins.isUnsaved(pin) ? "not saved" : alike(pin, pins.asGiven(pin)) ? "given to this run" : "saved";
    const facts = `${SCOPE_NOUNS[pin.scope]} at ${degreesText(pin.heading_deg)}, ${origin}`;
    const text = element("span", {}, `${pin.path} `, element("span", { className: "note" }, facts));
    return element("li", {}, text, button("Remove", () => unpin(pins, pin)));
  };
  const show = () => {
    details.querySelector("summary").textContent = `Your pins: ${pins.rows.length ? pins.describe(pins.rows) : "none"}`;
    details.querySelector("ul").replaceChildren(...(details.open ? pins.rows.map(line) : []));
  };
  details.ontoggle = show;
  pins.addEventListener("change", show);
  show();
}

