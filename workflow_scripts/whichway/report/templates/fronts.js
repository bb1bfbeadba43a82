// Choosing among a place's fronts. Each is a few pins; the first is the front in use.
// A panorama's frontsDeg has its heading under each, or null if it took no part in the alignment.

const isCopied = (pin, front) => front.pins.some((each) => alike(each, pin));

// The number of the front that most of its own pins ask for, or -1.
const chosenFront = (pins, place) =>
  place.fronts.findLastIndex((front) => 2 * front.pins.filter((pin) => alike(pins.get(pin), pin)).length > front.pins.length);

// Pins that agree with the front stay as they are. Front pins that contradict it go, since they would pull the
// place back. Corrections move nothing else, so they go only if the user says so.
function chooseFront(pins, place, number) {
  const front = place.fronts[number];
  const near = (pin, deg) => {
    const turns = 360 / place.periodDeg;
    return Math.abs(wrapDeg((pin.heading_deg - deg) * turns)) / turns <= place.apartDeg;
  };
  const contradicting = (scope) =>
    place.panoramas.flatMap(({ path, yawDeg, frontsDeg }) => {
      const [pin, deg] = [pins.get({ path, scope }), frontsDeg[number]];
      return pin && (deg === null ? number > 0 && near(pin, yawDeg) : !near(pin, deg)) ? [pin] : [];
    });

  const ofOthers = place.fronts
    .flatMap((other) => (other === front ? [] : other.pins))
    .filter((pin) => alike(pins.get(pin), pin) && !alike(pins.asGiven(pin), pin));
  const remove = [...ofOthers, ...contradicting("place")];
  const set = front.pins.filter((pin) => !pins.get(pin) || remove.some(({ path }) => path === pin.path));
  const own = contradicting("place").filter((pin) => !ofOthers.some((each) => alike(each, pin)));
  const corrections = number === Math.max(chosenFront(pins, place), 0) ? [] : contradicting("panorama");

  const named = (rows, noun) => `${counted(rows.length, noun)} (${rows[0].path}${rows.length > 1 ? ", …" : ""})`;
  const message = [
    `Chose this front for ${place.name}.`,
    own.length && `Removed ${named(own, "front pin")} that faced elsewhere.`,
    corrections.length && `Kept ${named(corrections, "correction")} facing elsewhere.`,
  ].filter(Boolean).join(" ");
  const removeToo = () => pins.change(`Removed ${named(corrections, "correction")}.`, { remove: corrections });
  pins.change(message, { remove, set }, corrections.length ? button("Remove too", removeToo) : "");
}

function offerFronts(pins, place, buttons) {
  const show = () => {
    place.chosen = chosenFront(pins, place);
    buttons.forEach((each, number) => (each.ariaPressed = number === place.chosen));
  };
  buttons.forEach((each, number) => (each.onclick = once(() => chooseFront(pins, place, number))));
  pins.addEventListener("change", show);
  show();
}

