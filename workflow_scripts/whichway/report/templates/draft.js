// A table in the making: the rows that the run was given, and the user's edits to them.
//
// The browser stores the edits under the page's address and the chapter's digest, so they come back after a
// reload, but never into another run's report.

const drafts = [];
const undoable = []; // [draft, its edits before a change], the latest last

class Draft extends EventTarget {
  // `table` has:
  //   chapter, name   the section's id, and the file's name
  //   columns, keys   the first columns, and those that tell one row from another; rows may have further ones
  //   given           the rows that the run was given
  //   required, read  the columns that a loaded file needs, and a function from its cells to a row, or to null
  //   knows           whether a row is about something in this report
  //   describe        a function from the rows to a few words, such as "3 pins"
  //   advice          what to do with the saved file
  constructor(table) {
    super();
    Object.assign(this, table);
    this.given = Object.fromEntries(table.given.map((row) => [this.keyOf(row), row]));
    this.shelf = JSON.stringify(["whichway", location.pathname, this.chapter, this.name]);
    this.slot = this.shelf + byId(this.chapter).dataset.digest;
    this.edits = {}; // by key: a row, or null where a given one is removed
    this.saved = {}; // the edits that the last saved file holds
    this.earlier = {}; // by slot: what other reports at this address left unsaved
    try {
      this.restore();
    } catch {
      this.forgetful = true; // the browser allows no storage
    }
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.slot || !newValue) return;
      undoable.length = 0; // undoing would take back the other tab's work too
      Object.assign(this, JSON.parse(newValue)).announce("");
    });
    drafts.push(this);
  }

  keyOf = (row) => JSON.stringify(this.keys.map((column) => row[column]));
  at = (key, edits = this.edits) => (key in edits ? edits[key] : this.given[key]) ?? undefined;
  get = (keyCells) => this.at(this.keyOf(keyCells));
  asGiven = (keyCells) => this.given[this.keyOf(keyCells)];
  isEdited = (keyCells) => this.keyOf(keyCells) in this.edits;
  isUnsaved = (keyCells) => !alike(this.get(keyCells), this.at(this.keyOf(keyCells), this.saved));

  get rows() {
    return Object.values({ ...this.given, ...this.edits }).filter(Boolean);
  }

  get unsaved() {
    const keys = Object.keys({ ...this.edits, ...this.saved });
    return keys.filter((key) => !alike(this.at(key), this.at(key, this.saved)));
  }

  // One step that can be undone. `offer` is a button to show beside the message.
  change(message, { remove = [], set = [] }, offer) {
    const edits = { ...this.edits };
    for (const row of remove) edits[this.keyOf(row)] = null;
    for (const row of set) edits[this.keyOf(row)] = row;
    for (const key in edits) if (alike(edits[key], this.given[key])) delete edits[key];
    if (JSON.stringify(edits) !== JSON.stringify(this.edits)) undoable.push([this, this.edits]);
    this.store({ edits }, message, offer);
  }

  save() {
    const columns = [...new Set([...this.columns, ...this.rows.flatMap(Object.keys)])];
    const href = URL.createObjectURL(new Blob([csvText(columns, this.rows)], { type: "text/csv" }));
    element("a", { href, download: this.name }).click();
    this.store({ saved: this.edits }, `Saved among your downloads. ${this.advice}`);
  }

  // The file's rows are added to those here, so loading loses no work.
  async load(file) {
    let rows;
    try {
      const text = await file.text();
      if (text.includes("\ufffd")) throw new Error("it is not UTF-8 text. Save it as “CSV UTF-8”");
      rows = csvRows(text, this.required).map(this.read).filter(Boolean).map((row) => ({ ...this.get(row), ...row }));
    } catch (error) {
      return this.announce(`${file.name} was not loaded: ${error.message}.`);
    }
    const known = (row) => this.asGiven(row) || this.knows(row);
    const [set, strangers] = [rows.filter(known), rows.filter((row) => !known(row))];
    const replaced = set.filter((row) => this.get(row) && !alike(this.get(row), row));
    const message = [
      `Loaded ${counted(set.length, "row")} of ${file.name}.`,
      replaced.length && `Replaced: ${replaced.length}.`,
      strangers.length && `Not in this report, and left out: ${strangers.length}, such as ${strangers[0].path}.`,
    ].filter(Boolean).join(" ");
    this.change(message, { set });
    if (set.length && this.rows.length === set.length) this.store({ saved: this.edits }, message);
  }

  loadButton() {
    const input = element("input", { type: "file", accept: ".csv,text/csv", hidden: true });
    input.onchange = () => this.load(input.files[0]).then(() => (input.value = ""));
    return element("span", {}, button(`Load ${this.name}…`, () => input.click()), input);
  }

  // Take over, or discard, what earlier reports left unsaved.
  settleEarlier(wanted) {
    const changes = wanted ? Object.values(this.earlier).flat() : [];
    Object.keys(this.earlier).forEach((slot) => localStorage.removeItem(slot));
    this.earlier = {};
    const set = changes.map(([, row]) => row).filter(Boolean);
    const remove = changes.filter(([, row]) => !row).map(([key]) => this.at(key)).filter(Boolean);
    this.change("", { set, remove });
  }

  restore() {
    Object.assign(this, JSON.parse(localStorage.getItem(this.slot)));
    for (const slot of Object.keys(localStorage)) {
      if (!slot.startsWith(this.shelf) || slot === this.slot) continue;
      const { edits, saved } = JSON.parse(localStorage.getItem(slot));
      const open = Object.entries(edits).filter(
        ([key, row]) => !(key in saved && alike(row, saved[key])) && !alike(row, this.given[key]),
      );
      const fitting = open.filter(([, row]) => !row || this.knows(row));
      if (fitting.length) this.earlier[slot] = fitting;
      if (!open.length) localStorage.removeItem(slot);
    }
  }

  store(state, message, offer) {
    Object.assign(this, state);
    try {
      localStorage.setItem(this.slot, JSON.stringify({ edits: this.edits, saved: this.saved }));
    } catch {
      this.forgetful = true;
    }
    this.announce(message, offer);
  }

  announce(message, offer) {
    this.dispatchEvent(new Event("change"));
    if (byId("tool")?.open) byId("tool").refresh();
    showBar(message, offer);
  }
}

function undo() {
  const [draft, edits] = undoable.pop() ?? [];
  draft?.store({ edits }, "Undone.");
}

