// Looking around in a panorama and noting a direction: the tool behind both pins and photos' headings.
// Yaw is 0 at the centre column and grows to the right. A "horizon" is a panorama's band within 45° of level.

const byId = (id) => document.getElementById(id);
const wrapDeg = (deg) => 180 - ((((180 - deg) % 360) + 360) % 360);
const degreesText = (deg) => `${Math.round(deg)}°`;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A level pinhole view, interpolated bilinearly. Of two calls on one canvas, the later one wins.
async function drawView(canvas, horizonUri, yawDeg, fovDeg) {
  const request = (canvas.request = Symbol());
  const horizon = element("img", { src: horizonUri });
  await horizon.decode();
  if (canvas.request !== request) return;
  const { naturalWidth: columns, naturalHeight: rows } = horizon;
  const source = new OffscreenCanvas(columns, rows).getContext("2d", { willReadFrequently: true });
  source.drawImage(horizon, 0, 0);
  const pixels = source.getImageData(0, 0, columns, rows).data;
  const { width, height } = canvas;
  const view = new ImageData(width, height);
  const focal = width / 2 / Math.tan((fovDeg * Math.PI) / 360);
  for (let x = 0; x < width; x++) {
    const right = x + 0.5 - width / 2;
    const column = (yawDeg / 360 + Math.atan2(right, focal) / (2 * Math.PI) + 1.5) * columns - 0.5;
    const [left, next, across] = [Math.floor(column) % columns, Math.ceil(column) % columns, column % 1];
    const reach = Math.hypot(right, focal);
    for (let y = 0; y < height; y++) {
      const exact = (0.5 + Math.atan((y + 0.5 - height / 2) / reach) / (Math.PI / 2)) * rows - 0.5;
      const row = Math.min(Math.max(exact, 0), rows - 1);
      const [above, below, down] = [Math.floor(row) * columns, Math.ceil(row) * columns, row % 1];
      for (let channel = 0; channel < 4; channel++) {
        const along = (start) =>
          pixels[4 * (start + left) + channel] * (1 - across) + pixels[4 * (start + next) + channel] * across;
        view.data[4 * (y * width + x) + channel] = along(above) * (1 - down) + along(below) * down;
      }
    }
  }
  canvas.getContext("2d").putImageData(view, 0, 0);
}

// A file of path and heading_deg in the making. It starts with the rows that the run was given.
// An entry is [path, heading], and for a pin its scope and the heading of any place pin that it overrides.
class HeadingsFile {
  constructor(name, noun, entries) {
    Object.assign(this, { name, noun, headings: new Map(entries) });
    this.corrections = new Map(entries.filter((each) => each[2] === "panorama").map((each) => [each[0], each[3]]));
    this.button = element("button", { className: "primary", hidden: true, onclick: () => this.save() });
    byId("savers").append(this.button);
  }

  // An undefined heading removes the row.
  set(path, deg) {
    if (deg === undefined) this.headings.delete(path);
    else this.headings.set(path, deg);
    const size = this.headings.size;
    this.button.textContent = `Save ${this.name} (${size} ${this.noun}${size === 1 ? "" : "s"})`;
    this.button.hidden = false;
    unsaved.add(this.name);
  }

  save() {
    const rows = [...this.headings].map(([path, deg]) => [path, Number(deg.toFixed(4))]);
    const scoped = ([path, deg]) => {
      if (!this.corrections.has(path)) return [[path, deg, "place"]];
      const overridden = this.corrections.get(path);
      return [[path, deg, "panorama"], ...(overridden === null ? [] : [[path, overridden, "place"]])];
    };
    if (this.corrections.size) saveCsv(this.name, ["path", "heading_deg", "scope"], rows.flatMap(scoped));
    else saveCsv(this.name, ["path", "heading_deg"], rows);
    unsaved.delete(this.name);
  }
}

// Items are {path, horizon, yawDeg, photo?}. What the user chooses goes into `task.file`.
function openTool(items, index, task) {
  const { file, fovDeg, help, onclose } = task;
  const item = items[index];
  const strip = byId("tool-strip");
  const yawDeg = () => file.headings.get(item.path) ?? item.yawDeg;
  const show = () => {
    const isSet = file.headings.has(item.path);
    strip.classList.toggle("set", isSet);
    strip.lastElementChild.style.left = `${50 + yawDeg() / 3.6}%`;
    strip.ariaValueNow = Math.round(yawDeg());
    byId("tool-angle").value = isSet ? `${file.noun} at ${degreesText(yawDeg())}` : `no ${file.noun} yet`;
    byId("tool-keep").hidden = isSet;
    byId("tool-clear").hidden = !isSet;
    drawView(byId("tool-view"), item.horizon, yawDeg(), fovDeg);
  };
  const set = (deg) => {
    file.set(item.path, deg && wrapDeg(Math.round(deg * 10) / 10));
    show();
  };
  strip.onpointerdown = strip.onpointermove = (event) => {
    if (event.type === "pointerdown") strip.setPointerCapture(event.pointerId);
    if (event.buttons !== 1 || !strip.hasPointerCapture(event.pointerId)) return;
    const { left, width } = strip.getBoundingClientRect();
    set(((event.clientX - left) / width - 0.5) * 360);
  };
  strip.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) set(yawDeg() + step * (event.shiftKey ? 10 : 1));
  };
  byId("tool-keep").onclick = () => set(yawDeg());
  byId("tool-clear").onclick = () => set(undefined);
  byId("tool-close").onclick = () => byId("tool").close();
  for (const [id, other] of [["tool-previous", index - 1], ["tool-next", index + 1]]) {
    byId(id).disabled = !items[other];
    byId(id).onclick = () => openTool(items, other, task);
  }
  byId("tool-title").textContent = item.path;
  byId("tool-help").textContent = help;
  byId("tool-photo").hidden = !item.photo;
  if (item.photo) byId("tool-photo").src = item.photo;
  strip.firstElementChild.src = item.horizon;
  show();
  byId("tool").onclose = onclose;
  byId("tool").showModal();
}

// Fill `container` with a sheet of tile(item, index), a page at a time. Returns a function that redraws it.
function pagedSheet(container, items, tile) {
  const perPage = 12;
  const sheet = element("div", { className: "sheet" });
  const position = element("span", { className: "note" });
  const previous = element("button", { onclick: () => show(first - perPage) }, "Previous");
  const next = element("button", { onclick: () => show(first + perPage) }, "Next");
  let first = 0;
  const show = (start) => {
    first = start;
    const page = items.slice(first, first + perPage);
    sheet.replaceChildren(...page.map((item, offset) => tile(item, first + offset)));
    position.textContent = `${first + 1}–${first + page.length} of ${items.length}`;
    previous.disabled = first === 0;
    next.disabled = first + perPage >= items.length;
  };
  const pager = element("div", { className: "row pager" }, previous, position, next);
  pager.hidden = items.length <= perPage;
  container.append(sheet, pager);
  show(0);
  return () => show(first);
}

