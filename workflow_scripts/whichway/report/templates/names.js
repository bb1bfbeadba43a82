// Correcting the names that `orient` gave. They are saved as a labels file, with all its other columns.

// Adds a choice of names to the tool's `task`. Returns the draft.
function offerNames({ choices, labels: given }, knows, task) {
  const labels = new Draft({
    chapter: "places",
    name: "labels.csv",
    columns: ["path", "category"],
    keys: ["path"],
    required: ["path", "category"],
    read: (cells) => cells,
    describe: (rows) => counted(rows.filter((row) => row.category).length, "name"),
    advice: "Run the same command again with --labels and this file.",
    given, knows,
  });
  const rename = ({ path }, category) => {
    const refused = /[\/\\\x00-\x1f]|^\.\.?$/.test(category); // as in whichway.io.labels
    if (refused) return alert("A name must be fit for a folder: no / and no \\.");
    labels.change(`Named ${path} “${category}”.`, { set: [{ ...labels.get({ path }), path, category }] });
  };

  task.extrasOf = (item) => {
    const name = nameOf(labels, item);
    const names = new Set([...choices, name, ...labels.rows.map((row) => row.category)].filter(Boolean));
    const options = [...names].sort(byName).map((each) => new Option(each, each, false, each === name));
    const select = element("select", { ariaLabel: "Name" }, ...options, new Option("another name…", ""));
    select.onchange = () => {
      const chosen = select.value || prompt("The name of this place", name)?.trim();
      select.value = name;
      if (chosen) rename(item, chosen);
      byId("tool-strip").focus();
    };
    const confirm = button("The name is right", () => (rename(item, name), byId("tool-strip").focus()));
    const outlook = choices.includes(name) ? "The next run finds its front." : "This is no known kind: set its front yourself.";
    const note = element("span", { className: "note" }, name === item.place.name ? "" : outlook);
    return ["Name", select, isNameDoubtful(labels, item) ? confirm : note];
  };
  return labels;
}

// `labels` is null where the page cannot rename.
const nameOf = (labels, item) => (labels?.isEdited(item) && labels.get(item)?.category) || item.place.name;
const isNameDoubtful = (labels, item) => item.doubtfulName && !labels.get(item)?.category;

