{% include "view.js" %}
{% include "tool.js" %}
{% include "sheet.js" %}
{% include "pins.js" %}
{% include "fronts.js" %}
{% include "filters.js" %}
{% include "names.js" %}
// The Places chapter: one sheet of all panoramas, and a card for each place. The data are report/sheet.py's.
{
  const { camera, methods, partial, ...data } = JSON.parse(byId("places-data").textContent);
  const horizons = new Map(data.horizons);
  const knows = ({ path }) => partial || horizons.has(path);
  const pins = pinsDraft(data.pins, knows);
  const form = byId("filters");
  let method = 0;

  for (const place of methods.flat())
    for (const item of place.panoramas) Object.assign(item, { place, horizon: horizons.get(item.path) });

  // A panorama is shown as the next run will turn it, as far as the page can tell.
  const chosenDeg = (item) => (item.place.chosen > 0 ? item.frontsDeg[item.place.chosen] : null);
  const yawOf = (item) => pinOf(pins, item)?.heading_deg ?? chosenDeg(item) ?? item.yawDeg;
  const isPinUnsaved = ({ path }) => Object.keys(SCOPE_NOUNS).some((scope) => pins.isUnsaved({ path, scope }));
  const isUnsaved = (item) => isPinUnsaved(item) || labels?.isUnsaved(item);
  const isDoubtful = (item) => (item.doubtfulFront && !pinOf(pins, item)) || isNameDoubtful(labels, item);
  const stateOf = (item) => {
    const pin = pinOf(pins, item);
    if (pin) return pin.scope === "place" ? "front pin" : "corrected";
    if (nameOf(labels, item) !== item.place.name) return "renamed";
    return chosenDeg(item) !== null ? "follows the chosen front" : item.pinned ? "pin removed" : item.note;
  };
  const partOfAChoice = ({ path, place }) => place.fronts.some((front) => isCopied(pins.get({ path, scope: "place" }), front));

  const task = {
    help: "Click or drag on the panorama to turn it, then keep the direction with a button.",
    actions: [
      ["Correct this one only", (item, deg) => correct(pins, item, deg, partOfAChoice(item))],
      ["Pin as the place's front", (item, deg) => pinFront(pins, item, deg)],
    ],
    removalOf: (item) => {
      const pin = pinOf(pins, item);
      return pin && [`Remove the ${SCOPE_NOUNS[pin.scope]}`, () => unpin(pins, pin)];
    },
    camera, yawOf, stateOf,
  };
  const labels = data.naming && offerNames(data.naming, knows, task);
  const showSheet = pagedSheet(byId("panoramas"), task, (item, open) => {
    const { path, place } = item;
    const name = path.startsWith(`${place.name}/`) ? path.slice(place.name.length + 1) : path;
    const marks = { set: pinOf(pins, item), doubtful: isDoubtful(item), unsaved: isUnsaved(item) };
    const state = stateOf(item) + (marks.unsaved ? ", not saved" : "");
    const placeName = nameOf(labels, item) + (isNameDoubtful(labels, item) ? "?" : "");
    return tileOf(path, thumbnail(item.horizon, yawOf(item), camera), [placeName, name, state], marks, open);
  });
  const kinds = {
    all: () => true,
    doubtful: isDoubtful,
    pinned: (item) => pinOf(pins, item),
    unpinned: (item) => !pinOf(pins, item),
    unsaved: isUnsaved,
  };
  const refresh = (stay) => {
    const found = filtered(form, methods[method].flatMap((place) => place.panoramas), kinds, (item) => nameOf(labels, item));
    byId("no-match").hidden = found.length > 0;
    showSheet(found, stay);
  };

  all(document, ".place").forEach((card, number) => {
    all(card, ".panel").forEach((panel, each) => offerFronts(pins, methods[each][number], all(panel, ".front button")));
  });
  for (const holder of all(document, "[data-views]"))
    holder.append(...JSON.parse(holder.dataset.views).map(([path, deg]) => thumbnail(horizons.get(path), deg, camera)));
  for (const link of all(document, "a[data-kind]"))
    link.onclick = () => {
      form.reset();
      form.elements.place.value = link.dataset.place ?? "";
      form.elements.kind.value = link.dataset.kind;
      showMethod(Number(link.dataset.method ?? method));
    };
  const showMethod = (number) => {
    method = number;
    for (const tab of all(document, "#places .tabs button")) tab.ariaPressed = Number(tab.value) === method;
    for (const panel of all(document, "#places .panel")) panel.hidden = Number(panel.dataset.method) !== method;
    refresh();
  };
  for (const tab of all(document, "#places .tabs button")) tab.onclick = () => showMethod(Number(tab.value));

  form.oninput = () => refresh();
  form.onsubmit = (event) => event.preventDefault();
  for (const draft of [pins, labels].filter(Boolean)) {
    draft.addEventListener("change", () => refresh(true));
    byId("places-load").append(draft.loadButton());
  }
  listPins(pins, byId("pins"));
  refresh();
}

