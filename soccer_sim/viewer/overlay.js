// What the players are thinking, drawn on the pitch.

const KICK_COLOURS = { PASS: "#ffffff", SHOOT: "#ffd34d" };
const WITH_TARGET = ["RUN", "DRIBBLE", "GUARD", "PASS", "SHOOT"];
const FULL_PAINT = 3;
const LABEL = 11; // Screen pixels.
const LONGEST_LABEL = 26;

const opponentOf = (scene, robot, shirt) =>
  shirt >= 0 && shirt < pitch.players ? scene.robots[robotOf(1 - robot.side, shirt)] : null;
const thinking = (scene) => scene.robots.filter(({ thought }) => thought && thought.action !== "NONE");

/** Call `draw` for each player with a thought; the others fade while one is chosen. */
function forEachMind(scene, chosen, draw) {
  for (const robot of thinking(scene)) {
    pen.globalAlpha = chosen === NOBODY || chosen === robot.index ? 1 : 0.45;
    draw(robot, robot.thought, KITS[robot.side]);
  }
  pen.globalAlpha = 1;
}

function drawPaint(scene, chosen) {
  forEachMind(scene, chosen, (robot, { mark, openness }, kit) => {
    if (openness > 0) {
      circle(robot, sizeOf(robot) * (0.8 + 0.2 * Math.min(openness, FULL_PAINT)));
      fill("#d6ff5a4d");
    }
    const ownArea = {
      x: -attackDirection(robot.side, scene.game.half) * (pitch.length / 2 - pitch.penalty_area.depth),
      y: 0,
    };
    const marked = mark === ZONE ? ownArea : opponentOf(scene, robot, mark);
    if (!marked) return;
    path(robot, marked);
    stroke(`${kit.shirt}48`, 5);
    circle(marked, sizeOf(robot) * (mark === ZONE ? 0.4 : 1.05));
    stroke(`${kit.shirt}d0`, 2.5);
  });
}

function aimOf(scene, robot, { action, target, other }) {
  if (action === "INTERCEPT") return scene.ball;
  if (action === "MARK") return opponentOf(scene, robot, other);
  if (!WITH_TARGET.includes(action)) return null;
  return {
    x: clamp(target.x, -pitch.length / 2, pitch.length / 2),
    y: clamp(target.y, -pitch.width / 2, pitch.width / 2),
  };
}

function drawIntents(scene, chosen) {
  forEachMind(scene, chosen, (robot, thought, kit) => {
    const [aim, kick] = [aimOf(scene, robot, thought), KICK_COLOURS[thought.action]];
    if (!aim) return;
    if (kick) return drawArrow(scene.ball, aim, kick);
    path(robot, aim);
    stroke(`${kit.light}b0`, 1.3, [4, 5]);
    circle(aim, pixels(2.5));
    fill(kit.light);
  });
}

function drawArrow(from, to, colour) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const barb = (turn) => ({
    x: to.x - pixels(12) * Math.cos(angle + turn),
    y: to.y - pixels(12) * Math.sin(angle + turn),
  });
  path(from, to, barb(0.45), to, barb(-0.45));
  stroke(colour, 2.2);
}

/** A long reason loses what follows its colon. The panel has all of it. */
function shortened(why) {
  const head = why.length > LONGEST_LABEL ? why.split(":")[0] : why;
  return (head.length > LONGEST_LABEL ? `${head.slice(0, LONGEST_LABEL - 1)}…` : head).replaceAll("_", " ");
}

/** Each player's reason, under it. Where two would overlap, the chosen player's or the one nearer the ball stays. */
function drawReasons(scene, chosen) {
  const rank = (robot) => (robot.index === chosen ? -1 : Math.hypot(robot.x - scene.ball.x, robot.y - scene.ball.y));
  const written = [];
  for (const robot of thinking(scene).sort((a, b) => rank(a) - rank(b))) {
    const text = shortened(robot.thought.why || robot.thought.action.toLowerCase());
    const reach = pixels(text.length * LABEL * 0.3);
    const room = pitch.length / 2 - reach - pixels(4);
    const gap = sizeOf(robot) * 0.8 + pixels(LABEL);
    const y = robot.y - gap > -pitch.width / 2 ? robot.y - gap : robot.y + gap;
    const label = { x: clamp(robot.x, -room, room), y, reach };
    const inTheWay = (other) =>
      Math.abs(other.x - label.x) < other.reach + reach && Math.abs(other.y - label.y) < pixels(LABEL);
    if (written.some(inTheWay)) continue;
    written.push(label);
    write(text, label, LABEL, KITS[robot.side].light, "#0c2a16b0");
  }
}
