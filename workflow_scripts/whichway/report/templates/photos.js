// The Photos chapter: giving each photo the heading of the view that matches it.
{
  const data = JSON.parse(byId("photos-data").textContent);
  const paths = new Set(data.places.flatMap((place) => place.photos.map(([path]) => path)));
  const partial = data.places.some((place) => place.photos.length < place.total);
  const labels = new Draft({
    chapter: "photos",
    name: "labels.csv",
    columns: ["path", "heading_deg"],
    keys: ["path"],
    given: data.labels.map(([path, heading_deg]) => ({ path, heading_deg })),
    required: ["path", "heading_deg"],
    read: (cells) => {
      const sign = /^(true|yes|1)$/i.test(cells.mirrored) ? -1 : 1;
      return cells.heading_deg ? { path: cells.path, heading_deg: sign * headingIn(cells) } : null;
    },
    knows: ({ path }) => partial || paths.has(path),
    describe: (rows) => counted(rows.length, "photo heading"),
    advice: "Put it into the photos' folder as labels.csv, and run the same command again.",
  });
  const keep = ({ path }, heading_deg) => labels.change(`Gave ${path} a heading.`, { set: [{ path, heading_deg }] });
  const remove = (item) => labels.change(`Removed the heading of ${item.path}.`, { remove: [item] });
  const task = {
    draft: labels,
    camera: data.camera,
    help: "Click or drag on the panorama, whose centre is the front, until its view matches the photo.",
    yawOf: (item) => labels.get(item)?.heading_deg ?? 0,
    stateOf: (item) => (labels.get(item) ? "the photo's heading" : "no heading yet"),
    actions: [["Keep this direction", keep]],
    removalOf: (item) => labels.get(item) && ["Remove the heading", remove],
  };

  all(document, "#photos .photos").forEach((container, number) => {
    const { reference, photos } = data.places[number];
    const items = photos.map(([path, photo]) => ({ path, photo, horizon: reference }));
    const show = pagedSheet(container, task, (item, open) => {
      const marks = { set: labels.get(item), unsaved: labels.isUnsaved(item) };
      const state = marks.set ? `heading ${degreesText(task.yawOf(item))}` : "no heading";
      const lines = [item.path.replace(/^.*?\//, ""), state + (marks.unsaved ? ", not saved" : "")];
      return tileOf(item.path, element("img", { src: item.photo, alt: "" }), lines, marks, open);
    });
    labels.addEventListener("change", () => show(items, true));
    show(items);
  });
  byId("photos-load")?.append(labels.loadButton());
}

