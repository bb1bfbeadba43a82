{
  const data = JSON.parse(byId("photos-data").textContent);
  const labels = new HeadingsFile("labels.csv", "heading", data.labels);
  const help = "Click or drag on the panorama, whose centre is the front, until its view matches the photo.";

  document.querySelectorAll("#photos .photos").forEach((container, number) => {
    const { reference, photos } = data.places[number];
    const items = photos.map(([path, photo]) => ({ path, photo, horizon: reference, yawDeg: 0 }));
    const task = { file: labels, fovDeg: data.fovDeg, help, onclose: () => redraw() };
    const redraw = pagedSheet(container, items, (item, index) => {
      const deg = labels.headings.get(item.path);
      const onclick = () => openTool(items, index, task);
      return element(
        "button",
        { className: deg === undefined ? "tile" : "tile set", title: item.path, onclick },
        element("img", { src: item.photo, alt: "" }),
        element("span", {}, item.path.split("/").at(-1)),
        element("span", {}, deg === undefined ? "no heading" : `heading ${degreesText(deg)}`),
      );
    });
  });
}

