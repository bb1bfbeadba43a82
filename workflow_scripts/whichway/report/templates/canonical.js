// The human check of canonical views: verdicts live in the collages' own elements until they are saved.
{
  const section = document.querySelector("#canonical");
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const verdictOf = (figure) => figure.dataset.verdict;
  const typeOf = (figure) => figure.querySelector("select").value;

  // As in whichway.canonical.tally.
  const recount = (method) => {
    const table = method.querySelector(".canonical-tally");
    const outcomes = all(method, ".canonical-category").map((category) => {
      const figures = all(category, ".canonical-mode");
      const accepted = figures.find((figure) => verdictOf(figure) === "accept");
      if (accepted) return typeOf(accepted) || table.dataset.unnamed;
      return figures.every((figure) => verdictOf(figure) === "reject") ? table.dataset.rejected : table.dataset.unchecked;
    });
    for (const cell of all(table, "[data-outcome]"))
      cell.textContent = outcomes.filter((outcome) => outcome === cell.dataset.outcome).length;
  };

  const judge = (figure, verdict) => {
    figure.dataset.verdict = verdict;
    if (verdict !== "accept") figure.querySelector("select").value = "";
    for (const button of all(figure, "button")) button.setAttribute("aria-pressed", button.value === verdict);
    recount(figure.closest(".canonical-method"));
    unsaved.add("verdicts");
  };

  const save = () => {
    const judged = all(section, ".canonical-mode").filter((figure) => ["accept", "reject"].includes(verdictOf(figure)));
    const rows = judged.map((figure) => [
      figure.closest(".canonical-method").dataset.method,
      figure.closest(".canonical-category").dataset.category,
      Number(figure.dataset.mode),
      figure.dataset.path,
      verdictOf(figure),
      typeOf(figure),
    ]);
    saveCsv("verdicts.csv", ["method", "category", "mode", "path", "verdict", "view_type"], rows);
    unsaved.delete("verdicts");
  };

  for (const figure of all(section, ".canonical-mode")) {
    for (const button of all(figure, "button"))
      button.onclick = () => judge(figure, verdictOf(figure) === button.value ? "" : button.value);
    figure.querySelector("select").onchange = () => judge(figure, "accept");
  }
  for (const button of all(section, ".canonical-save button")) button.onclick = save;
}
