// Robots and the ball. What is in the air is drawn larger and up the screen from its shadow.

const LIFT = 0.6; // The shift up the screen for each unit of height.
const SMALLEST_ROBOT = 16; // Screen pixels.
const SMALLEST_BALL = 5;

const isPoint = (build) => !build.axle; // It has no wheels, and no front.
const sizeOf = ({ build }) => (isPoint(build) ? 2 * build.reach : Math.max(build.size, pixels(SMALLEST_ROBOT)));
const nearness = (body) => 1 + Math.min((5 * body.height) / pitch.length, 1);

/** The shift fades out towards a goal line, so that a ball which goes in is drawn between the posts. */
function lifted({ x, y, height }) {
  const clearance = clamp((pitch.length / 2 - Math.abs(x)) / (pitch.length / 8), 0, 1);
  return { x, y: y + LIFT * height * clearance };
}

/** A fast ball may be past the back of the net in the frame of the goal. */
function netted(ball) {
  const back = pitch.length / 2 + Math.max(netDepth() - ballRadius(), pixels(3));
  const between = Math.abs(ball.y) < pitch.goal.width / 2 && ball.height <= pitch.goal.height;
  return between ? { ...ball, x: clamp(ball.x, -back, back) } : ball;
}

/** How far to its left a diving body stretches. */
const stretchOf = (robot) => pitch.diving.reach * Math.sin(robot.lean);

/** Call `draw` in the robot's own frame, at `place`. */
function posed(robot, place, scale, draw) {
  isolated(() => {
    pen.translate(place.x, place.y);
    pen.rotate(robot.heading);
    pen.scale(scale, scale);
    draw(sizeOf(robot) / 2, stretchOf(robot));
  });
}

function outlineBody(robot, half, stretch) {
  if (isPoint(robot.build)) return circle({ x: 0, y: 0 }, half);
  const [right, left] = [Math.min(-half, stretch), Math.max(half, stretch)];
  box(-half, right, 2 * half, left - right, half * 0.3);
}

function drawRobotShadow(robot) {
  posed(robot, { x: robot.x + pixels(1.5), y: robot.y - pixels(2.5) }, 1.08, (half, stretch) => {
    outlineBody(robot, half, stretch);
    fill("#00180a59");
  });
}

function drawRobot(robot, chosen) {
  const [kit, point] = [KITS[robot.side], isPoint(robot.build)];
  posed(robot, lifted(robot), nearness(robot), (half, stretch) => {
    if (!point) {
      box(-0.6 * half, -1.2 * half, 1.2 * half, 2.4 * half, half * 0.2);
      fill("#10151b");
    }
    outlineBody(robot, half, stretch);
    fill(robot.shirt === 0 && !point ? kit.keeper : kit.shirt);
    stroke("#0009", 1);
    if (point) return;
    box(0.68 * half, -0.85 * half, 0.36 * half, 1.7 * half, half * 0.15);
    fill("#fff");
    if (Math.abs(stretch) > 1.5 * half) drawGloves(half, stretch);
  });
  const ink = robot.shirt === 0 && !point ? "#10151b" : "#fff";
  write(robot.shirt, lifted(robot), clamp(sizeOf(robot) * view.scale * 0.62, 9, 22), ink);
  if (chosen) {
    circle(lifted(robot), sizeOf(robot) * 0.8 + pixels(5));
    stroke("#ffd34d", 2);
  }
}

function drawGloves(half, stretch) {
  for (const x of [-0.55 * half, 0.55 * half]) {
    circle({ x, y: stretch - Math.sign(stretch) * 0.3 * half }, 0.45 * half);
    fill("#fff");
  }
}

const ballRadius = () => Math.max(pitch.ball.radius, pixels(SMALLEST_BALL));

/** `blur` is where the ball has just been, latest first. */
function drawBallShadow(ball, blur) {
  circle({ x: ball.x + pixels(1), y: ball.y - pixels(2) }, ballRadius());
  fill("#00180a80");
  pen.lineCap = "butt";
  [ball, ...blur].map(lifted).forEach((point, age, points) => {
    if (!age) return;
    const freshness = 1 - age / points.length;
    path(points[age - 1], point);
    stroke(`rgb(255 255 255 / ${0.35 * freshness})`, 1.4 * ballRadius() * view.scale * freshness);
  });
  pen.lineCap = "round";
}

function drawBall(ball) {
  const [place, radius] = [lifted(ball), ballRadius() * nearness(ball)];
  if (place.y - ball.y > radius) {
    path(ball, place);
    stroke("#fff7", 1, [2, 3]);
  }
  circle(place, radius);
  fill("#fff");
  stroke("#10151b", 1);
  isolated(() => {
    pen.clip();
    const roll = (ball.x + ball.y) / (6 * ballRadius());
    for (let patch = 0; patch <= 5; patch++) {
      const [angle, out] = [roll + (patch * 2 * Math.PI) / 5, patch ? radius : 0];
      circle({ x: place.x + out * Math.cos(angle), y: place.y + out * Math.sin(angle) }, radius * 0.3);
      fill("#222a33");
    }
  });
}

function drawBodies(scene, blur, chosen) {
  const [ball, robots] = [netted(scene.ball), scene.robots];
  robots.forEach(drawRobotShadow);
  drawBallShadow(ball, blur.map(netted));
  for (const robot of [...robots].sort((a, b) => a.height - b.height)) drawRobot(robot, robot.index === chosen);
  const overTheBar = ball.height > pitch.goal.height;
  if (overTheBar) drawCrossbars();
  drawBall(ball);
  if (!overTheBar) drawCrossbars();
}
