// The Photos chapter: giving each photo the heading of the view that matches it.
{
  const data = JSON.parse(byId("photos-data").textContent);
  const paths = new Set(data.places.flatMap((place) => place.photos.map(([path]) => path)));
  const partial = data.places.some((place) => place.photos.length < place.total);
  const hasHeading = (row) => typeof row?.heading_deg === "number";
  const labels = new Draft({
    chapter: "photos",
    name: "labels.csv",
    columns: ["path", "heading_deg"],
    keys: ["path"],
    given: data.labels,
    required: ["path", "heading_deg"],
    read: (cells) => ({ ...cells, heading_deg: cells.heading_deg && headingIn(cells) }),
    knows: ({ path }) => partial || paths.has(path),
    describe: (rows) => counted(rows.filter(hasHeading).length, "photo heading"),
    advice: "Put it into the photos' folder as labels.csv, and run the same command again.",
  });
  // A photo that its row calls mirrored is matched on the other side of the front.
  const handed = (item, deg) => (/^(true|yes|1)$/i.test(labels.get(item)?.mirrored) ? -deg : deg);
  const isSet = (item) => hasHeading(labels.get(item));
  const keep = ({ path }, deg) =>
    labels.change(`Gave ${path} a heading.`, { set: [{ ...labels.get({ path }), path, heading_deg: handed({ path }, deg) }] });
  const remove = ({ path }) => {
    const row = { ...labels.get({ path }), heading_deg: "" };
    labels.change(`Removed the heading of ${path}.`, alike(row, { path }) ? { remove: [row] } : { set: [row] });
  };
  const task = {
    camera: data.camera,
    help: "Click or drag on the panorama, whose centre is the front, until its view matches the photo.",
    yawOf: (item) => (isSet(item) ? handed(item, labels.get(item).heading_deg) : 0),
    stateOf: (item) => (isSet(item) ? "the photo's heading" : "no heading yet"),
    actions: [["Keep this direction", keep]],
    removalOf: (item) => isSet(item) && ["Remove the heading", remove],
  };

  all(document, "#photos .photos").forEach((container, number) => {
    const { reference, photos } = data.places[number];
    const items = photos.map(([path, photo]) => ({ path, photo, horizon: reference }));
    const show = pagedSheet(container, task, (item, open) => {
      const marks = { set: isSet(item), unsaved: labels.isUnsaved(item) };
      const state = marks.set ? `heading ${degreesText(task.yawOf(item))}` : "no heading";
      const lines = [item.path.replace(/^.*?\//, ""), state + (marks.unsaved ? ", not saved" : "")];
      return tileOf(item.path, element("img", { src: item.photo, alt: "" }), lines, marks, open);
    });
    labels.addEventListener("change", () => show(items, true));
    show(items);
  });
  byId("photos-load")?.append(labels.loadButton());
}

