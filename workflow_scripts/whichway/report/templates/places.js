{% include "tool.js" %}
{
  const data = JSON.parse(byId("places-data").textContent);
  const horizons = new Map(data.horizons);
  const pins = new HeadingsFile("pins.csv", "pin", data.pins);
  const help = "Click or drag on the panorama to pin its front. The arrow keys turn it by a degree.";

  // Views are cut only within some screens of the reader: a page may hold thousands.
  const nearing = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) continue;
        nearing.unobserve(target);
        drawView(target, target.horizon, target.yawDeg, data.fovDeg);
      }
    },
    { rootMargin: "1500% 0px" },
  );
  const viewCanvas = (horizon, yawDeg) => {
    const canvas = element("canvas", { width: 200, height: 150, horizon, yawDeg });
    nearing.observe(canvas);
    return canvas;
  };
  const itemsOf = (holder) =>
    JSON.parse(holder.dataset.views).map(([path, yawDeg, note]) => ({ path, yawDeg, note, horizon: horizons.get(path) }));

  for (const card of document.querySelectorAll(".place")) {
    const redrawAll = () => redraws.forEach((redraw) => redraw());
    const task = { file: pins, fovDeg: data.fovDeg, help, onclose: redrawAll };
    const redraws = [...card.querySelectorAll(".views")].map((container) => {
      const items = itemsOf(container);
      return pagedSheet(container, items, (item, index) => {
        const pinDeg = pins.headings.get(item.path);
        const onclick = () => openTool(items, index, task);
        return element(
          "button",
          { className: pinDeg === undefined ? "tile" : "tile set", title: item.path, onclick },
          viewCanvas(item.horizon, pinDeg ?? item.yawDeg),
          element("span", {}, item.path.split("/").at(-1)),
          element("span", {}, pinDeg === undefined ? item.note : `pinned at ${degreesText(pinDeg)}`),
        );
      });
    });

    const tabs = [...card.querySelectorAll(".tabs button")];
    for (const tab of tabs) {
      tab.onclick = () =>
        card.querySelectorAll(".panel").forEach((panel, index) => {
          panel.hidden = tabs[index] !== tab;
          tabs[index].ariaPressed = !panel.hidden;
        });
    }

    // Choosing a front takes back the pins of the one chosen before, which would contradict it.
    let chosen = null;
    for (const front of card.querySelectorAll(".front")) {
      const items = itemsOf(front);
      const button = front.querySelector("button");
      front.querySelector(".sheet").append(...items.map((item) => viewCanvas(item.horizon, item.yawDeg)));
      button.onclick = () => {
        const wasChosen = chosen?.button === button;
        chosen?.replaced.forEach(([path, deg]) => pins.set(path, deg));
        chosen = wasChosen ? null : { button, replaced: items.map(({ path }) => [path, pins.headings.get(path)]) };
        if (chosen) items.forEach((item) => pins.set(item.path, item.yawDeg));
        card.querySelectorAll(".front button").forEach((other) => (other.ariaPressed = other === chosen?.button));
        redrawAll();
      };
    }
  }
}

