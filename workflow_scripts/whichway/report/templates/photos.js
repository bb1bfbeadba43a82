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
  const isSet = (item) => hasHeading(labels.get(item));
  const isFlipped = (item) => /^(true|yes|1)$/i.test(labels.get(item)?.mirrored);
  const update = ({ path }, message, cells) => labels.change(message, { set: [{ ...labels.get({ path }), path, ...cells }] });
  const keep = (item, deg) => update(item, `Gave ${item.path} a heading.`, { heading_deg: deg, ...item.tie });
  const flip = (item) => update(item, `Flipped ${item.path}.`, { mirrored: isFlipped(item) ? "" : "yes" });
  const remove = ({ path }) => {
    const { reference_path, reference_deg, ...row } = { ...labels.get({ path }), heading_deg: "" };
    labels.change(`Removed the heading of ${path}.`, alike(row, { path }) ? { remove: [row] } : { set: [row] });
  };
  // As in whichway.evaluation.references: a label counts from its own reference's front.
  const headingOf = ({ heading_deg, reference_path, reference_deg }) =>
    Object.hasOwn(data.fronts, reference_path) ? wrapDeg(heading_deg + Number(reference_deg) - data.fronts[reference_path]) : heading_deg;
  const task = {
    camera: data.camera,
    help: "Click or drag on the panorama, whose centre is the front, until its view matches the photo. If the photo's place is laid out the other way round, flip the photo first.",
    yawOf: (item) => (isSet(item) ? headingOf(labels.get(item)) : 0),
    stateOf: (item) => (isSet(item) ? "the photo's heading" : "no heading yet"),
    actions: [["Keep this direction", keep]],
    removalOf: (item) => isSet(item) && ["Remove the heading", remove],
    isFlipped,
    extrasOf: (item) => [button(isFlipped(item) ? "Flip the photo back" : "Flip the photo", () => flip(item))],
  };

  all(document, "#photos .photos").forEach((container, number) => {
    const { reference, tie, photos } = data.places[number];
    const items = photos.map(([path, photo]) => ({ path, photo, tie, horizon: reference }));
    const show = pagedSheet(container, task, (item, open) => {
      const marks = { set: isSet(item), unsaved: labels.isUnsaved(item) };
      const state = marks.set ? `heading ${degreesText(task.yawOf(item))}` : "no heading";
      const lines = [item.path.replace(/^.*?\//, ""), state + (isFlipped(item) ? ", flipped" : "") + (marks.unsaved ? ", not saved" : "")];
      return tileOf(item.path, element("img", { src: item.photo, alt: "" }), lines, marks, open);
    });
    labels.addEventListener("change", () => show(items, true));
    show(items);
  });
  byId("photos-load")?.append(labels.loadButton());
}

