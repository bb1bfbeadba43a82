// Sheets of tiles, a page at a time.

const PER_PAGE = 24;

// Fill `container` with tile(item, open), where open() starts the tool for `task` at that item.
// Returns a function that shows a list of items: from its start, or from the same page with `stay`.
function pagedSheet(container, task, tile) {
  const sheet = element("div", { className: "sheet" });
  const position = element("span", { className: "note" });
  const leaf = (label, step) => element("button", { onclick: () => turnPage(step) }, label);
  const [previous, next] = [leaf("Previous", -1), leaf("Next", 1)];
  const pager = element("div", { className: "row pager" }, previous, position, next);
  let items = [];
  let page = 0;

  const draw = () => {
    const first = page * PER_PAGE;
    const shown = items.slice(first, first + PER_PAGE);
    sheet.replaceChildren(...shown.map((item, offset) => tile(item, () => openTool(items, first + offset, task))));
    position.textContent = `${first + 1}–${first + shown.length} of ${items.length}`;
    previous.disabled = page === 0;
    next.disabled = first + PER_PAGE >= items.length;
    pager.hidden = items.length <= PER_PAGE;
  };
  const turnPage = (step) => {
    page += step;
    draw();
    if (sheet.getBoundingClientRect().top < 0) sheet.scrollIntoView();
  };
  container.append(sheet, pager);
  return (wanted, stay) => {
    items = wanted;
    page = stay ? Math.min(page, Math.max(0, Math.ceil(items.length / PER_PAGE) - 1)) : 0;
    draw();
  };
}

// `marks` are the classes that hold: set, doubtful, unsaved. The name is never cut short.
function tileOf(path, picture, lines, marks, onclick) {
  const className = ["tile", ...Object.keys(marks).filter((mark) => marks[mark])].join(" ");
  const texts = lines.map((line) => element("span", {}, line));
  return element("button", { className, title: path, onclick }, picture, ...texts);
}

