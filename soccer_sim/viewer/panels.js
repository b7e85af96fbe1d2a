// The scoreboard, the caption and the notice, and what all panels share. Names only ever become text nodes.

const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));
const SIDES = ["red", "blue"];
const CALLS = { KICK_OFF: "Kick-off", HALF_TIME: "Half-time", FULL_TIME: "Full-time" };
const UNCAPTIONED = ["PASS", "SHOT", "LOITERING"];
const LONG_NAME = 12; // Letters.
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

const hundredths = (clock) => `.${String(Math.floor(100 * clock + 1e-4) % 100).padStart(2, "0")}`;

function clockText(clock) {
  if (IN_TURNS) return String(Math.round(clock));
  const seconds = Math.floor(clock + 1e-6);
  return [Math.floor(seconds / 60), seconds % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

/** A long name is cut before the shirt's number. The scoreboard has all of it. */
function nameTag(side, shirt) {
  const team = element("span", { className: "name" }, match.teams[side]);
  return element("span", { className: "who", title: playerName(side, shirt) }, team, shirt === NOBODY ? "" : ` ${shirt}`);
}

function describe(event) {
  const who = event.side === NOBODY ? "" : nameTag(event.side, event.shirt);
  return element("span", { className: "what" }, element("b", {}, inWords(event.call)), " ", who);
}

function showTeams(choose) {
  document.title = `${match.teams[0]} v ${match.teams[1]}`;
  SIDES.forEach((colour, side) => {
    say(ui[`${colour}-name`], match.teams[side]);
    ui[`${colour}-name`].classList.toggle("long", match.teams[side].length > LONG_NAME);
    const button = (_, shirt) =>
      element("button", { title: playerName(side, shirt), onclick: () => choose(robotOf(side, shirt)) }, shirt);
    ui.shirts.append(element("div", { className: colour }, ...pitch.builds.map(button)));
  });
}

function showScoreboard(game) {
  say(ui.score, `${game.red} – ${game.blue}`);
  say(ui.clock, clockText(game.clock) + (IN_TURNS ? "" : hundredths(game.clock)));
  say(ui.frame, IN_TURNS ? "" : `frame ${Math.round(game.clock / pitch.frame)}`);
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

function showNotice(text) {
  ui.notice.hidden = !text;
  say(ui.notice, text);
}
