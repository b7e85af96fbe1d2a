// What the players think and believe, and where they have been, drawn on the pitch.

const KICK_COLOURS = { PASS: "#ffffff", SHOOT: "#ffd34d" };
const WITH_TARGET = ["RUN", "DRIBBLE", "GUARD", "PASS", "SHOOT"];
const FULL_PAINT = 3;
const LABEL = 11; // Screen pixels.
const LONGEST_LABEL = 26;
const OUTLINE = "#0c2a16b0";
const BELIEF = "#ff8ad8";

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
  const rank = (robot) => (robot.index === chosen ? -1 : gapBetween(robot, scene.ball));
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
    write(text, label, LABEL, KITS[robot.side].light, OUTLINE);
  }
}

/** What the brains drew: all of it, or the chosen player's alone. */
function drawDrawings(scene, chosen) {
  const drawers = chosen === NOBODY ? scene.robots : [scene.robots[chosen]];
  for (const { form, colour, start, end, text } of drawers.flatMap(({ thought }) => thought?.drawing ?? [])) {
    if (form === "POINT") {
      circle(start, pixels(4));
      fill(colour);
    } else if (form === "LINE") {
      path(start, end);
      stroke(colour, 2);
    } else {
      write(text, start, LABEL + 1, colour, OUTLINE);
    }
  }
}

/** `past` is the recent frames, latest first. The ball has a trail, and so has the chosen robot, or else each one. */
function drawTrails(past, chosen) {
  const trail = (bodyOf, colour) =>
    past.slice(1).forEach((frame, age) => {
      pen.globalAlpha = 1 - age / past.length;
      path(bodyOf(past[age]), bodyOf(frame));
      stroke(colour, 2.5);
    });
  for (const { index, side } of past[0].robots) {
    if (chosen === NOBODY || chosen === index) trail(({ robots }) => robots[index], KITS[side].light);
  }
  trail(({ ball }) => ball, "#ffd34d");
  pen.globalAlpha = 1;
}

/** An outline where each body was believed to be, tied to where it was. It fades with the player's confidence. */
function drawBelief(belief, truth) {
  const ghost = (believed, real, outline) => {
    if (!believed.confidence) return;
    pen.globalAlpha = 0.35 + 0.65 * believed.confidence;
    path(believed, real);
    stroke(BELIEF, 1, [2, 3]);
    outline();
    stroke(BELIEF, 2);
  };
  for (const robot of belief.robots) {
    ghost(robot, truth.robots[robot.index], () =>
      posed(robot, robot, 1, (half) => {
        box(-half, -half, 2 * half, 2 * half, half * 0.3);
        pen.moveTo(half, 0);
        pen.lineTo(1.7 * half, 0);
      }),
    );
  }
  ghost(belief.ball, truth.ball, () => circle(belief.ball, ballRadius() + pixels(2)));
  pen.globalAlpha = 1;
}
