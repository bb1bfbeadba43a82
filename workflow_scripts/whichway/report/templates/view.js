// Ordinary views, cut from a panorama as whichway.panorama.views cuts them.
// Yaw is 0 at the centre column and grows to the right. A "horizon" is a panorama's band about the level.

const wrapDeg = (deg) => 180 - ((((180 - deg) % 360) + 360) % 360);
const degreesText = (deg) => `${Number(deg.toFixed(1))}°`;
const radians = (deg) => (deg * Math.PI) / 180;

// `camera` has fovDeg, pitchDeg, aspect (width over height), and reachDeg: how far up the horizons go.
// Of two calls on one canvas, the later one wins.
async function drawView(canvas, horizonUri, yawDeg, camera) {
  const request = (canvas.request = Symbol());
  const height = Math.round(canvas.width / camera.aspect);
  if (canvas.height !== height) canvas.height = height; // setting it wipes the canvas
  const horizon = await pixelsOf(horizonUri);
  if (canvas.request === request) canvas.getContext("2d").putImageData(cutView(horizon, yawDeg, camera, canvas), 0, 0);
}

// The last one is kept, since a drag asks for it again and again.
let decoded = {};
function pixelsOf(uri) {
  const decode = async () => {
    const image = element("img", { src: uri });
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, width, height);
  };
  if (decoded.uri !== uri) decoded = { uri, pixels: decode() };
  return decoded.pixels;
}

function cutView({ data: pixels, width: columns, height: rows }, yawDeg, camera, { width, height }) {
  const view = new ImageData(width, height);
  const out = view.data;
  const focal = width / 2 / Math.tan(radians(camera.fovDeg) / 2);
  const [sine, cosine] = [Math.sin(radians(camera.pitchDeg)), Math.cos(radians(camera.pitchDeg))];
  for (let y = 0; y < height; y++) {
    const above = height / 2 - 0.5 - y;
    const [up, ahead] = [above * cosine + focal * sine, focal * cosine - above * sine];
    for (let x = 0; x < width; x++) {
      const right = x + 0.5 - width / 2;
      const column = (yawDeg / 360 + Math.atan2(right, ahead) / (2 * Math.PI) + 2.5) * columns - 0.5;
      const rise = Math.atan2(up, Math.sqrt(right * right + ahead * ahead)) / radians(camera.reachDeg);
      const row = Math.min(Math.max(((1 - rise) / 2) * rows - 0.5, 0), rows - 1);
      const left = Math.floor(column) % columns, next = Math.ceil(column) % columns, across = column % 1;
      const top = Math.floor(row) * columns, bottom = Math.ceil(row) * columns, down = row % 1;
      for (let channel = 0; channel < 4; channel++) {
        const upper = pixels[4 * (top + left) + channel] * (1 - across) + pixels[4 * (top + next) + channel] * across;
        const lower = pixels[4 * (bottom + left) + channel] * (1 - across) + pixels[4 * (bottom + next) + channel] * across;
        out[4 * (y * width + x) + channel] = upper * (1 - down) + lower * down;
      }
    }
  }
  return view;
}

// A small view that is cut only once it comes near the screen: a page may hold thousands.
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearing.unobserve(target);
      drawView(target, ...target.wanted);
    }
  },
  { rootMargin: "1500% 0px" },
);

function thumbnail(horizonUri, yawDeg, camera) {
  const size = { width: 224, height: Math.round(224 / camera.aspect) };
  const canvas = element("canvas", { ...size, wanted: [horizonUri, yawDeg, camera] });
  nearing.observe(canvas);
  return canvas;
}

