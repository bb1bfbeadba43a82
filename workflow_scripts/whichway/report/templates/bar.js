// The bar at the foot of the window: what was just done, what is unsaved, and the buttons that save it.

function showBar(message = "", offer = "") {
  const edited = drafts.filter((draft) => draft.unsaved.length || Object.keys(draft.edits).length);
  const rows = [...drafts.flatMap(earlierRow), ...edited.map(draftRow)];
  byId("bar-message").replaceChildren(message, " ", offer);
  byId("bar-files").replaceChildren(...rows);
  byId("bar-undo").hidden = !undoable.length;
  byId("bar-dismiss").hidden = !message;
  byId("bar").hidden = !message && !rows.length;
}

function draftRow(draft) {
  const unsaved = draft.unsaved.length;
  const risk = draft.forgetful ? ": this browser will not keep them" : "";
  const state = unsaved ? `${counted(unsaved, "change")} not saved${risk}` : "saved for the next run";
  return element(
    "div",
    { className: "row" },
    element("span", {}, `${draft.describe(draft.rows)} · `, element("b", { className: unsaved ? "unsaved" : "" }, state)),
    button(`Save ${draft.name}`, () => draft.save(), unsaved ? "primary" : ""),
  );
}

function earlierRow(draft) {
  const changes = Object.values(draft.earlier).flat().length;
  if (!changes) return [];
  const text = `Before this run, ${counted(changes, "change")} to ${draft.name} went unsaved. This page does without them.`;
  return element(
    "div",
    { className: "row" },
    element("span", {}, text),
    button("Use them here", () => draft.settleEarlier(true)),
    button("Discard them", () => draft.settleEarlier(false)),
  );
}

byId("bar-undo").onclick = undo;
byId("bar-dismiss").onclick = () => showBar();
addEventListener("DOMContentLoaded", () => showBar());
addEventListener("beforeunload", (event) => drafts.some((draft) => draft.unsaved.length) && event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.target.matches("input")) undo();
});

