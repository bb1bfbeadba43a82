const element = id => document.getElementById(id);
const links = [...document.querySelectorAll("nav a")];
const obstacle = findObstacle();
let viewer, wanted, loading;

// Why the viewer cannot work, if so. The page then shows the thumbnails, large.
function findObstacle() {
  if (location.protocol === "file:")
    return "To look around, upload the tour, or run “python -m http.server --bind 127.0.0.1” in its folder " +
      "and open http://127.0.0.1:8000.";
  if (!window.pannellum) return "The panorama viewer could not be loaded. Check your connection.";
  if (!document.createElement("canvas").getContext("webgl")) return "To look around, use a browser with WebGL.";
}

// A fixed horizontal angle would show an upright phone little but floor and ceiling.
function fieldOfViewDeg() {
  const aspect = element("view").clientWidth / element("view").clientHeight;
  return Math.max(70, Math.min(105, (2 * Math.atan(0.85 * aspect) * 180) / Math.PI));
}

// Pannellum ignores a change of scene while one loads, so the last wish waits for it.
function load() {
  if (loading) return;
  loading = wanted;
  configuration.default.hfov = fieldOfViewDeg();
  if (viewer) return viewer.loadScene(wanted);
  configuration.default.firstScene = wanted;
  viewer = pannellum.viewer("view", configuration).on("load", finished).on("error", finished);
}

function finished() {
  const shown = loading;
  loading = undefined;
  if (shown && shown !== wanted) setTimeout(load);
}

function show() {
  const at = Math.max(0, links.findIndex(link => link.hash === location.hash));
  const link = links[at];
  for (const each of links) each.setAttribute("aria-current", each === link);
  link.scrollIntoView({inline: "center", block: "nearest", behavior: wanted ? "smooth" : "instant"});
  element("room").textContent = link.title;
  if (links.length > 1) {
    element("position").textContent = `${at + 1} of ${links.length}`;
    element("previous").href = links.at(at - 1).hash;
    element("next").href = links[(at + 1) % links.length].hash;
  }
  wanted = link.dataset.scene;
  if (obstacle) element("view").style.backgroundImage = `url("${link.firstChild.src}")`;
  else load();
}

Object.assign(element("notice"), {textContent: `These are still pictures. ${obstacle}`, hidden: !obstacle});
element("hint").hidden = Boolean(obstacle);
element("view").addEventListener("pointerdown", () => (element("hint").hidden = true), {capture: true});
addEventListener("hashchange", show);
// A click on the scene that is shown turns it back to its front.
for (const link of links) link.addEventListener("click", () => link.hash === location.hash && show());
show();
