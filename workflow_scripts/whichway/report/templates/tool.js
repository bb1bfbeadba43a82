// The dialog in which one looks around in a panorama and notes a direction, for pins and for photos' headings.
// Turning changes nothing by itself: only the task's actions do.

// Items have path, horizon and perhaps photo. `task` has:
//   camera, help
//   yawOf, stateOf   an item's direction as it stands, and a few words on it
//   actions          [label, (item, yawDeg) => ...] for each way to keep a direction; Enter takes the first
//   removalOf        [label, () => ...] if an item has something to remove
//   extrasOf         optional: further controls for an item
//   isFlipped        optional: whether to show an item's photo as its mirror image
function openTool(items, index, task) {
  const [dialog, strip] = [byId("tool"), byId("tool-strip")];
  let turnedDeg = null; // where the user has turned to, until it is kept
  const yawDeg = () => turnedDeg ?? task.yawOf(items[index]);

  const show = () => {
    const [item, turned] = [items[index], turnedDeg !== null];
    const [removalLabel, remove] = task.removalOf(item) || [];
    const state = turned ? "not kept yet" : task.stateOf(item);
    byId("tool-state").value = `${degreesText(yawDeg())}: ${state}`;
    byId("tool-state").className = turned ? "unsaved" : "";
    Object.assign(byId("tool-remove"), { hidden: !remove, textContent: removalLabel, onclick: act(remove) });
    byId("tool-undo").disabled = !turned && !undoable.length;
    byId("tool-close").textContent = turned ? "Cancel" : "Close";
    byId("tool-previous").disabled = turned || index === 0;
    byId("tool-next").disabled = turned || index === items.length - 1;
    byId("tool-extras").replaceChildren(...(task.extrasOf?.(item) ?? []));
    byId("tool-photo").style.scale = task.isFlipped?.(item) ? "-1 1" : "";
    strip.className = `axes ${turned ? "turned" : remove ? "set" : ""}`;
    strip.lastElementChild.style.left = `${50 + wrapDeg(yawDeg()) / 3.6}%`;
    strip.ariaValueNow = Math.round(yawDeg());
    drawView(byId("tool-view"), item.horizon, yawDeg(), task.camera);
  };
  const turn = (deg) => {
    turnedDeg = Number(wrapDeg(deg).toFixed(1));
    show();
  };
  // The keys belong to the strip, so it gets the focus back from every button.
  const settle = () => {
    turnedDeg = null;
    show();
    strip.focus({ preventScroll: true });
  };
  const act = (action) => (event) => {
    once(() => action(items[index], yawDeg()))(event);
    settle();
  };
  const go = (step) => {
    if (turnedDeg !== null || !items[index + step]) return;
    const item = items[(index += step)];
    byId("tool-title").textContent = item.path;
    byId("tool-position").textContent = `${index + 1} of ${items.length}`;
    byId("tool-photo").hidden = !item.photo;
    if (item.photo) byId("tool-photo").src = item.photo;
    strip.firstElementChild.src = item.horizon;
    settle();
  };

  strip.onpointerdown = strip.onpointermove = (event) => {
    if (event.type === "pointerdown") strip.setPointerCapture(event.pointerId);
    if (event.buttons !== 1 || !strip.hasPointerCapture(event.pointerId)) return;
    const { left, width } = strip.getBoundingClientRect();
    turn(((event.clientX - left) / width - 0.5) * 360);
  };
  dialog.onkeydown = (event) => {
    if (event.target.matches("input, select") || event.altKey || event.metaKey) return;
    const stepDeg = event.shiftKey ? 10 : 1;
    const press = {
      ArrowLeft: () => turn(yawDeg() - stepDeg),
      ArrowRight: () => turn(yawDeg() + stepDeg),
      ArrowUp: () => go(-1),
      ArrowDown: () => go(1),
      Enter: event.target === strip && (() => byId("tool-actions").firstChild.click()),
    }[event.key];
    if (!press) return;
    event.preventDefault();
    press();
  };
  byId("tool-actions").replaceChildren(
    ...task.actions.map(([label, action], rank) =>
      element("button", { className: rank ? "" : "primary", onclick: act(action) }, label),
    ),
  );
  byId("tool-undo").onclick = () => (turnedDeg === null && undo(), settle());
  byId("tool-previous").onclick = () => go(-1);
  byId("tool-next").onclick = () => go(1);
  byId("tool-close").onclick = once(() => dialog.close());
  byId("tool-help").textContent = task.help;
  dialog.refresh = show;
  dialog.showModal();
  go(0);
}

