// Finding panoramas: the form above the sheet.

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("_", " ");
const byName = new Intl.Collator("en", { numeric: true }).compare;

// The panoramas that the form asks for, in its order. `kinds` has a test for each of its radio buttons,
// which are given their counts. Its list of places is given any that it lacks.
function filtered(form, panoramas, kinds, placeOf) {
  const { search, place, below, kind, order } = form.elements;
  const offered = [...place.options].map((option) => option.value);
  for (const name of new Set(panoramas.map(placeOf))) if (!offered.includes(name)) place.add(new Option(name, name));
  const words = folded(search.value).split(/\s+/);
  const found = panoramas.filter(
    (item) =>
      words.every((word) => folded(`${item.path} ${placeOf(item)}`).includes(word)) &&
      (!place.value || place.value === placeOf(item)) &&
      (!below.value || (item.confidence ?? 1) < Number(below.value)),
  );
  for (const radio of kind) radio.parentNode.querySelector("b").textContent = found.filter(kinds[radio.value]).length;
  const rank = order.value === "name" ? () => 0 : (item) => item.rank;
  return found.filter(kinds[kind.value]).sort((one, other) => rank(one) - rank(other) || byName(one.path, other.path));
}

