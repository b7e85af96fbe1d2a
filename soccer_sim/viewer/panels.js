// The scoreboard, the caption, the event list and the chosen player. Names only ever become text nodes.

const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));
const SIDES = ["red", "blue"];
const CALLS = { KICK_OFF: "Kick-off", HALF_TIME: "Half-time", FULL_TIME: "Full-time" };
const UNCAPTIONED = ["PASS", "SHOT", "LOITERING"];
const CAPTION_TIME = 2.5; // Seconds.

const isGoal = (event) => event.call === "GOAL" || event.call === "OWN_GOAL";
const inWords = (name) => CALLS[name] ?? name[0] + name.slice(1).toLowerCase().replace("_", " ");
const playerName = (side, shirt) => (shirt === NOBODY ? match.teams[side] : `${match.teams[side]} ${shirt}`);
const eventStyle = (event) =>
  `${SIDES[event.call === "OWN_GOAL" ? 1 - event.side : event.side] ?? ""} ${isGoal(event) ? "goal" : ""}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Rebuild a node's children only when `key` changes. */
function refill(node, key, build) {
  if (node.key === key) return;
  node.key = key;
  node.replaceChildren(...build());
}

const say = (node, text) => refill(node, text, () => [text]);

function clockText(clock) {
  if (IN_TURNS) return String(Math.round(clock));
  const seconds = Math.floor(clock + 1e-6);
  return [Math.floor(seconds / 60), seconds % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

function describe(event) {
  const who = event.side === NOBODY ? "" : playerName(event.side, event.shirt);
  return element("span", { className: "what" }, element("b", {}, inWords(event.call)), " ", element("span", {}, who));
}

function showTeams(choose) {
  document.title = `${match.teams[0]} v ${match.teams[1]}`;
  SIDES.forEach((colour, side) => {
    say(ui[`${colour}-name`], match.teams[side]);
    const button = (_, shirt) =>
      element("button", { title: playerName(side, shirt), onclick: () => choose(robotOf(side, shirt)) }, shirt);
    ui.shirts.append(element("div", { className: colour }, ...pitch.builds.map(button)));
  });
}

function showScoreboard(game) {
  say(ui.score, `${game.red} – ${game.blue}`);
  say(ui.clock, clockText(game.clock));
  say(
    ui.period,
    IN_TURNS ? "turns" : game.phase === "FULL_TIME" ? CALLS.FULL_TIME : game.half === 1 ? "1st half" : "2nd half",
  );
}

/** The latest call that is recent enough to show. A goal stays up over the kick-off that follows it. */
function showCaption(events, frame) {
  const recent = events.filter(
    (event) => event.frame <= frame && event.frame > frame - CAPTION_TIME * RATE && !UNCAPTIONED.includes(event.call),
  );
  const event = recent.findLast((each) => each.call.endsWith("_TIME") || isGoal(each)) ?? recent.at(-1);
  ui.caption.hidden = !event;
  if (!event) return;
  ui.caption.className = eventStyle(event);
  refill(ui.caption, event, () => [describe(event)]);
}

class EventList {
  listed = [];
  #current = null;

  constructor(jump) {
    this.jump = jump;
  }

  /** List the timeline's events, keeping the rows that are there already. */
  update(timeline) {
    const events = timeline.events.filter((event) => event.call !== "PASS" || ui["every-event"].checked);
    const grown = this.listed.every(
      (event, row) => event.frame === events[row]?.frame && event.call === events[row].call,
    );
    if (!grown) ui.events.replaceChildren();
    for (const event of events.slice(ui.events.children.length)) ui.events.append(this.#row(event));
    this.listed = events;
    ui.marks.replaceChildren(
      ...events
        .filter((event) => isGoal(event) || event.call === "HALF_TIME")
        .map((event) => {
          const mark = element("i", { className: eventStyle(event) });
          mark.style.left = `${(100 * (event.frame - timeline.start)) / Math.max(timeline.last - timeline.start, 1)}%`;
          return mark;
        }),
    );
  }

  /** Highlight the latest event, and keep it in view unless the pointer is on the list. */
  follow(frame) {
    const row = ui.events.children[this.listed.findLastIndex((event) => event.frame <= frame)];
    if (row === this.#current) return;
    this.#current?.classList.remove("current");
    this.#current = row;
    row?.classList.add("current");
    if (!ui.events.matches(":hover")) ui.events.scrollTop = row ? row.offsetTop - ui.events.clientHeight / 2 : 0;
  }

  #row(event) {
    const score = element("output", {}, isGoal(event) ? event.score.join("–") : "");
    const button = element(
      "button",
      { onclick: () => this.jump(event) },
      element("time", {}, clockText(event.clock)),
      describe(event),
      score,
    );
    return element("li", { className: eventStyle(event) }, button);
  }
}

function showPlayer(robot) {
  ui.shirts
    .querySelectorAll("button")
    .forEach((button, index) => button.setAttribute("aria-pressed", index === robot?.index));
  refill(ui.thought, JSON.stringify([robot?.index, robot?.thought]), () => {
    if (!robot) return [element("p", {}, "Choose a player, here or on the pitch, to see what it is doing and why.")];
    const facts = {
      Player: playerName(robot.side, robot.shirt),
      ...(robot.thought ? factsOf(robot) : { Intent: "not known" }),
    };
    const rows = Object.entries(facts).flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]);
    return [element("dl", {}, ...rows), rivalList(robot.thought?.rivals ?? [])];
  });
}

function factsOf({ side, thought: { action, why, other, mark, openness } }) {
  const whom =
    other === NOBODY ? "" : { PASS: ` to ${playerName(side, other)}`, MARK: ` ${playerName(1 - side, other)}` }[action];
  return {
    Intent: action === "NONE" ? "stand still" : action.toLowerCase() + (whom ?? ""),
    Why: why || "–",
    Paints: mark === NOBODY ? "nobody" : mark === ZONE ? "the zone before its goal" : playerName(1 - side, mark),
    Openness: String(openness),
  };
}

/** What competed to become the intent: the winner first, and a bar for each value. */
function rivalList(rivals) {
  const values = rivals.map(([, value]) => Number(value)).filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  return element(
    "ol",
    { id: "rivals" },
    ...rivals.map(([name, value]) => {
      const row = element(
        "li",
        {},
        element("span", {}, name),
        " ",
        element("span", {}, Number.isFinite(+value) ? +value : value),
      );
      row.style.setProperty("--share", `${(100 * (value - low)) / (high - low) || 0}%`);
      return row;
    }),
  );
}
