// The human check of canonical views: a verdict on each mode's collage.
{
  const figures = all(byId("canonical"), ".canonical-mode");
  const modeOf = (figure) => ({
    method: figure.closest(".canonical-method").dataset.method,
    category: figure.closest(".canonical-category").dataset.category,
    mode: Number(figure.dataset.mode),
    path: figure.dataset.path,
  });
  const keys = ["method", "category", "mode", "path"];
  const viewTypes = all(byId("canonical"), "option").map((option) => option.value);
  const methods = all(byId("canonical"), ".canonical-method");
  const shown = methods.map((method) => method.dataset.method);
  // Verdicts on modes that the page does not hold go on into the saved file, unless their mode is judged anew.
  const uncounted = methods.flatMap(({ dataset }) =>
    JSON.parse(dataset.uncounted).filter((row) => row.method === dataset.method || !shown.includes(row.method)),
  );
  const verdicts = new Draft({
    chapter: "canonical",
    name: "verdicts.csv",
    columns: [...keys, "verdict", "view_type"],
    keys,
    given: figures
      .filter(({ dataset }) => ["accept", "reject"].includes(dataset.verdict))
      .map((figure) => ({ ...modeOf(figure), verdict: figure.dataset.verdict, view_type: figure.dataset.viewType }))
      .concat(uncounted),
    required: [...keys, "verdict"],
    read: (cells) => {
      const verdict = choiceIn(cells, "verdict", ["", "accept", "reject"]);
      const [{ method, category, mode, path }, view_type] = [cells, choiceIn(cells, "view_type", viewTypes)];
      return verdict ? { method, category, mode: Number(mode), path, verdict, view_type } : null;
    },
    knows: (row) =>
      !shown.includes(row.method) || figures.some((figure) => keys.every((key) => modeOf(figure)[key] === row[key])),
    describe: (rows) => counted(rows.length, "verdict"),
    advice: "Run the same command again with --verdicts and this file.",
  });
  const judged = (figure) => verdicts.get(modeOf(figure)) ?? { verdict: "", view_type: "" };

  // As in whichway.canonical.tally.
  const recount = (method) => {
    const table = method.querySelector(".canonical-tally");
    const outcomes = all(method, ".canonical-category").map((category) => {
      const rows = all(category, ".canonical-mode").map(judged);
      const accepted = rows.find((row) => row.verdict === "accept");
      if (accepted) return accepted.view_type || table.dataset.unnamed;
      return rows.every((row) => row.verdict === "reject") ? table.dataset.rejected : table.dataset.unchecked;
    });
    for (const cell of all(table, "[data-outcome]"))
      cell.textContent = outcomes.filter((outcome) => outcome === cell.dataset.outcome).length;
  };

  const show = () => {
    for (const figure of figures) {
      const { verdict, view_type } = judged(figure);
      figure.dataset.verdict = verdict;
      figure.querySelector("select").value = view_type;
      figure.querySelector(".unsaved").hidden = !verdicts.isUnsaved(modeOf(figure));
      for (const each of all(figure, ".suggestion")) each.hidden = verdict === "accept";
      for (const each of all(figure, "button[value]")) each.ariaPressed = each.value === verdict;
      figure.querySelector(".clear").hidden = !verdict;
    }
    methods.forEach(recount);
  };

  for (const figure of figures) {
    const mode = modeOf(figure);
    const older = uncounted.filter((row) => ["method", "category", "mode"].every((key) => row[key] === mode[key]));
    const judge = (verdict, view_type = "") => verdicts.change("", { remove: older, set: [{ ...mode, verdict, view_type }] });
    const [accept, reject, clear] = all(figure, "button");
    accept.onclick = () => judge("accept", judged(figure).view_type || figure.dataset.suggested);
    reject.onclick = () => judge("reject");
    clear.onclick = () => verdicts.change("", { remove: [mode] });
    figure.querySelector("select").onchange = (event) => judge("accept", event.target.value);
  }
  for (const holder of all(byId("canonical"), ".canonical-load")) holder.append(verdicts.loadButton());
  verdicts.addEventListener("change", show);
  show();
}

