// The canvas and the empty pitch. Drawing is in the pitch's units, with +y up the screen.

const canvas = document.getElementById("pitch");
const pen = canvas.getContext("2d");
const KITS = [
  { shirt: "#f0483e", keeper: "#ff9d3c", light: "#ffc2bc" },
  { shirt: "#2f7df6", keeper: "#23c4dd", light: "#bcd9ff" },
];
const STRIPES = 14;
const ZOOM = 2.4;
const view = { scale: 1, x: 0, y: 0 }; // Screen pixels for each unit, and the point in the middle.

const pixels = (count) => count / view.scale;

/** Clear the canvas and show the whole pitch, or close in on `focus`. */
function aim(focus) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const backing = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== backing[0] || canvas.height !== backing[1]) [canvas.width, canvas.height] = backing;
  const margin = pitch.length * 0.02;
  const [reachX, reachY] = [pitch.length / 2 + pitch.goal.depth + margin, pitch.width / 2 + margin];
  view.scale = (Math.min(width / reachX, height / reachY) / 2) * (focus ? ZOOM : 1);
  const [slackX, slackY] = [reachX - pixels(width / 2), reachY - pixels(height / 2)];
  view.x = focus && slackX > 0 ? clamp(focus.x, -slackX, slackX) : 0;
  view.y = focus && slackY > 0 ? clamp(focus.y, -slackY, slackY) : 0;
  pen.resetTransform();
  pen.clearRect(0, 0, ...backing);
  pen.translate(backing[0] / 2, backing[1] / 2);
  pen.scale(view.scale * devicePixelRatio, -view.scale * devicePixelRatio);
  pen.translate(-view.x, -view.y);
  pen.lineCap = pen.lineJoin = "round";
}

function pointUnder(pointer) {
  return {
    x: view.x + pixels(pointer.offsetX - canvas.clientWidth / 2),
    y: view.y - pixels(pointer.offsetY - canvas.clientHeight / 2),
  };
}

function isolated(draw) {
  pen.save();
  draw();
  pen.restore();
}

function path(...points) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

function circle({ x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function box(x, y, length, width, corner = 0) {
  pen.beginPath();
  pen.roundRect(x, y, length, width, corner);
}

function fill(colour) {
  pen.fillStyle = colour;
  pen.fill();
}

/** The width and the dashes are in screen pixels. */
function stroke(colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = pixels(width);
  pen.setLineDash(dashes.map(pixels));
  pen.stroke();
}

/** Centred text, `size` screen pixels high. */
function write(text, { x, y }, size, colour, outline) {
  isolated(() => {
    pen.translate(x, y);
    pen.scale(pixels(1), -pixels(1));
    pen.font = `600 ${size}px Inter, "Segoe UI", system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.setLineDash([]);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, outline, 3];
    if (outline) pen.strokeText(text, 0, size * 0.36);
    pen.fillText(text, 0, size * 0.36);
  });
}

function drawPitch(half) {
  const [x, y, cut] = [pitch.length / 2, pitch.width / 2, pitch.corner_cut];
  const corners = [
    [x, y - cut],
    [x - cut, y],
    [cut - x, y],
    [-x, y - cut],
    [-x, cut - y],
    [cut - x, -y],
    [x - cut, -y],
    [x, cut - y],
  ];
  const outline = () => {
    path(...corners.map(([x, y]) => ({ x, y })));
    pen.closePath();
  };
  outline();
  stroke("#263544", 14);
  fill("#2b8547");
  isolated(() => {
    pen.clip();
    pen.fillStyle = "#31914f";
    for (let stripe = 0; stripe < STRIPES; stripe += 2)
      pen.fillRect(-x + (stripe * 2 * x) / STRIPES, -y, (2 * x) / STRIPES, 2 * y);
  });
  for (const side of [0, 1]) {
    isolated(() => {
      pen.scale(-attackDirection(side, half), 1);
      drawEnd(KITS[side]);
    });
  }
  outline();
  chalk();
  path({ x: 0, y }, { x: 0, y: -y });
  chalk();
  circle({ x: 0, y: 0 }, pitch.centre_radius);
  chalk();
  circle({ x: 0, y: 0 }, pixels(3));
  fill("#fffc");
}

const PENALTY = 4; // The penalty's index among the layouts.
const netDepth = () => Math.max(pitch.goal.depth, 0.018 * pitch.length); // The arena's goals have no depth.
const chalk = () => stroke("#ffffffc0", 2);

/** The area and the goal at +x, in the colour of the side that defends them. */
function drawEnd(kit) {
  const [line, { goal, penalty_area: area }] = [pitch.length / 2, pitch];
  box(line - area.depth, -area.width / 2, area.depth, area.width);
  chalk();
  const { outer_depth, outer_width } = pitch.rules;
  if (outer_depth) {
    box(line - outer_depth, -outer_width / 2, outer_depth, outer_width);
    chalk();
  }
  const penalty = pitch.layouts[PENALTY]?.ball;
  if (penalty) {
    circle({ x: penalty[0], y: penalty[1] }, pixels(2.5));
    fill("#fffc");
  }
  const depth = netDepth();
  box(line, -goal.width / 2, depth, goal.width);
  fill("#17482a");
  stroke(kit.shirt, 3);
  pen.beginPath();
  const mesh = goal.width / 14;
  for (let x = line + mesh; x < line + depth; x += mesh) pen.rect(x, -goal.width / 2, 0, goal.width);
  for (let row = -6; row <= 6; row++) pen.rect(line, row * mesh, depth, 0);
  stroke("#ffffff38", 1);
}

/** Drawn last, so that a ball in the goal passes under it. */
function drawCrossbars() {
  for (const x of [-pitch.length / 2, pitch.length / 2]) {
    const posts = [-1, 1].map((flank) => ({ x, y: (flank * pitch.goal.width) / 2 }));
    path(...posts);
    stroke("#fff", 3.5);
    for (const post of posts) {
      circle(post, pixels(4));
      fill("#fff");
    }
  }
}
