// Draws the pitch, the bodies and the places of the next set piece. The pitch's +y is up the screen.

const UNIT = 1000; // Drawing is in mm, since browsers do not set very small text well.

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes))
    made.setAttribute(name, typeof value === "number" ? value * UNIT : value);
  made.append(...children);
  return made;
}

const sideOf = (name) => name.split("_")[0];

function markings({ length, width, corner_cut: cut, centre_radius: r, goal, area, red_attacks }) {
  const [x, y] = [length / 2, width / 2];
  const half = [[x, y - cut], [x - cut, y], [cut - x, y], [-x, y - cut]];
  const points = [1, -1].flatMap((way) => half.flat().map((each) => each * way * UNIT)).join(" ");
  const box = (end, [depth, across], from, kind) =>
    shape("rect", { x: end > 0 ? from : -from - depth, y: -across / 2, width: depth, height: across, class: kind });
  return [
    shape("polygon", { points, class: "line grass" }),
    shape("line", { y1: -y, y2: y, class: "line" }),
    shape("circle", { r, class: "line" }),
    ...[-1, 1].flatMap((end) => [
      box(end, area, x - area[0], "line"),
      box(end, goal, x, `goal ${end === red_attacks ? "blue" : "red"}`),
    ]),
  ];
}

function robot([name, x, y, heading, size], kind) {
  const edge = size / 2;
  const square = shape(
    "g",
    { transform: `rotate(${(-heading * 180) / Math.PI})` },
    shape("rect", { x: -edge, y: -edge, width: size, height: size }),
    shape("line", { x1: edge, x2: edge, y1: -edge, y2: edge }),
  );
  const shirt = kind === "body" ? [shape("text", { "font-size": 0.8 * size }, name.split("_")[1])] : [];
  const place = { transform: `translate(${x * UNIT} ${-y * UNIT})`, class: `${kind} ${sideOf(name)}` };
  return shape("g", place, square, ...shirt);
}

function drawPitch(svg, { pitch, bodies, spots, ball, ball_spot: spot }) {
  const [x, y] = [1.02 * (pitch.length / 2 + pitch.goal[0]), 0.51 * pitch.width];
  svg.setAttribute("viewBox", [-x, -y, 2 * x, 2 * y].map((each) => each * UNIT).join(" "));
  const shapes = [
    ...markings(pitch),
    ...spots.map((each) => robot(each, "spot")),
    ...bodies.filter((each) => Math.abs(each[2]) < y).map((each) => robot(each, "body")),
  ];
  if (spot) shapes.push(shape("circle", { cx: spot[0], cy: -spot[1], r: bodies[0][4], class: "target" }));
  if (spot && ball) shapes.push(shape("line", { x1: ball[0], y1: -ball[1], x2: spot[0], y2: -spot[1], class: "way" }));
  if (ball) shapes.push(shape("circle", { cx: ball[0], cy: -ball[1], r: pitch.ball_radius, class: "ball" }));
  svg.replaceChildren(...shapes);
}
