// The chosen player's panel: what it decided, what it believed and what it told its wheels.

const WHEEL_TIME = 3; // Seconds.

const heading = (text) => element("h2", {}, text);
const remark = (text) => element("p", {}, text);
const factList = (facts) =>
  element("dl", {}, ...Object.entries(facts).flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]));

/** `answered` is false in a frame that the players have yet to answer. */
function showPlayer(robot, answered) {
  ui.shirts
    .querySelectorAll("button")
    .forEach((button, index) => button.setAttribute("aria-pressed", index === robot?.index));
  refill(ui.thought, JSON.stringify([robot?.index, robot?.thought, answered]), () => {
    if (!robot) return [remark("Choose a player, here or on the pitch, to see what it is doing and why.")];
    const facts = robot.thought ? factsOf(robot) : { Intent: "not known" };
    return [
      factList({ Player: nameTag(robot.side, robot.shirt), ...facts }),
      ...(robot.thought?.rivals.length ? options(robot.thought) : []),
      ...(answered ? [] : [remark("This is its answer to the frame before. It has given none to this one.")]),
    ];
  });
}

function factsOf({ side, thought: { action, why, other, mark, openness } }) {
  const whom =
    other === NOBODY ? "" : { PASS: ` to ${playerName(side, other)}`, MARK: ` ${playerName(1 - side, other)}` }[action];
  return {
    Intent: action === "NONE" ? "stand still" : action.toLowerCase() + (whom ?? ""),
    Why: why || "–",
    Paints: mark === NOBODY ? "nobody" : mark === ZONE ? "the zone before its goal" : playerName(1 - side, mark),
    Openness: `${openness} of ${FULL_PAINT}`,
  };
}

/** What competed to become the intent: the chosen one first, and a bar for each value. */
function options({ rivals, meaning }) {
  const values = rivals.map(([, value]) => Number(value)).filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rows = rivals.map(([name, value]) => {
    const number = element("span", {}, Number.isFinite(+value) ? +value : value);
    const row = element("li", {}, element("span", {}, name), " ", number);
    row.style.setProperty("--share", `${(100 * (value - low)) / (high - low) || 0}%`);
    return row;
  });
  rows[0].setAttribute("aria-current", true);
  const explanation = `${meaning || "The value that the tactic gave each."} ✓ was chosen.`;
  return [heading("Options"), remark(explanation), element("ol", { id: "rivals" }, ...rows)];
}

/** How far the player's belief is from the truth. */
function showBelief(robot, belief, truth) {
  const facts = robot && belief && beliefFacts(robot.index, belief, truth);
  refill(ui.errors, JSON.stringify([Boolean(robot), facts]), () => {
    if (!robot || IN_TURNS) return [];
    if (!facts) return [heading("Belief"), remark("None was kept. With perfect senses it is the truth.")];
    const lag = pitch.command_lag ? [remark(`It looks ${pitch.command_lag} s ahead, for the lag of its commands.`)] : [];
    return [heading("Belief, against the truth"), factList(facts), ...lag];
  });
}

function beliefFacts(index, belief, truth) {
  const length = (metres) => `${(100 * metres).toFixed(pitch.length < 5 ? 1 : 0)} cm`;
  const error = (robot) => gapBetween(robot, truth.robots[robot.index]);
  const [own, ball] = [belief.robots[index], belief.ball];
  const others = belief.robots.filter((robot) => robot !== own && robot.confidence > 0);
  const degrees = Math.abs((turnBetween(own, truth.robots[index]) * 180) / Math.PI).toFixed(0);
  const sure = `${Math.round(100 * ball.confidence)}% sure`;
  return {
    Ball: ball.confidence ? `${length(gapBetween(ball, truth.ball))} off, ${sure}` : "lost",
    Itself: `${length(error(own))} and ${degrees}° off`,
    Others: `knows ${others.length} of ${ROBOTS - 1}${others.length ? `, up to ${length(Math.max(...others.map(error)))} off` : ""}`,
  };
}

/** `commands` are those of the last `WHEEL_TIME`, latest first. */
function showWheels(robot, commands) {
  ui.wheels.hidden = !commands[0] || isPoint(robot.build);
  if (ui.wheels.hidden) return;
  const top = robot.build.top_speed;
  for (const wheel of ["left", "right"]) {
    const points = commands.map((each, age) => [1 - age / (WHEEL_TIME * RATE), clamp(-(each?.[wheel] ?? 0) / top, -1, 1)]);
    ui[`${wheel}-line`].setAttribute("points", points.join(" "));
    say(ui[wheel], `${wheel} ${commands[0][wheel].toFixed(2)}`);
  }
  say(ui["wheel-scale"], `Commands of the last ${WHEEL_TIME} s, within ±${+top.toFixed(2)} m/s.`);
}
