// Playback, the controls and the live feed.

const LEAD_IN = 2; // Seconds of build-up shown before an event.
const GOAL_HOLD = 1; // Seconds for which playback pauses on a goal, since the kick-off follows at once.
const SKIP = 5;
const TRAIL_TIME = 0.3;
const POLL_TIME = 0.1;
const SWITCHES = ["intent", "paint", "zoom"];

const timeline = new Timeline();
const eventList = new EventList((event) => seek(event.frame - (playback.playing ? LEAD_IN * RATE : 0)));
const playback = {
  position: 0, // In frames.
  playing: true,
  scrubbing: false,
  holding: 0, // Seconds left of that pause.
  connected: match.live, // The server may have more frames,
  following: match.live, // and the page keeps up with them.
  chosen: NOBODY,
  scene: null, // What the canvas shows,
  stale: true, // and whether that needs drawing again.
};

function change(changes) {
  Object.assign(playback, changes, { stale: true });
}

function seek(position) {
  change({
    position: clamp(position, timeline.start, timeline.last),
    holding: 0,
    following: match.live && playback.playing && position >= timeline.last,
  });
}

function togglePlay() {
  if (!playback.playing && !playback.connected && playback.position >= timeline.last) seek(timeline.start);
  change({ playing: !playback.playing, following: false });
}

function step(frames) {
  change({ playing: false });
  seek(Math.round(playback.position) + frames);
}

function goToEnd() {
  change({ playing: playback.connected });
  seek(timeline.last);
}

function stepEvent(direction) {
  const frame = Math.floor(playback.position);
  const event =
    direction > 0
      ? eventList.listed.find((each) => each.frame > frame)
      : eventList.listed.findLast((each) => each.frame < frame);
  if (event) step(event.frame - Math.round(playback.position));
}

const choose = (robot) => change({ chosen: robot === playback.chosen ? NOBODY : robot });
const stepSpeed = (notches) =>
  (ui.speed.selectedIndex = clamp(ui.speed.selectedIndex + notches, 0, ui.speed.length - 1));

function advance(seconds) {
  const { position, playing, following } = playback;
  playback.holding -= seconds * ui.speed.value;
  if (!playing || position >= timeline.last || playback.holding > 0) return;
  // A live match sets its own pace: stay about two polls behind it, as a jitter buffer.
  const frames = following ? ((timeline.last - position + 1) * seconds) / (2 * POLL_TIME) : seconds * RATE * ui.speed.value;
  const next = clamp(position + frames, timeline.start, timeline.last);
  const goal =
    !following && timeline.events.find((event) => isGoal(event) && event.frame > position && event.frame <= next);
  change(goal ? { position: goal.frame, holding: GOAL_HOLD } : { position: next });
  if (playback.position === timeline.last) change({ playing: playback.connected, following: playback.connected });
}

/** Where the ball has just been since it was last put down, latest first. */
async function trailOf(scene, frame) {
  const length = Math.min(Math.round(TRAIL_TIME * RATE), frame - timeline.start + 1, 12);
  const past = await Promise.all(Array.from({ length }, (_, age) => timeline.frame(frame - age)));
  return past.filter(({ game }) => game.placements === scene.game.placements).map(({ ball }) => ball);
}

async function render() {
  const { position, chosen } = playback;
  const frame = Math.floor(position);
  const scene = (playback.scene = await timeline.scene(position));
  const trail = await trailOf(scene, frame);
  aim(ui.zoom.checked ? (scene.robots[chosen] ?? scene.ball) : null);
  drawPitch(scene.game.half);
  if (ui.paint.checked) drawPaint(scene, chosen);
  if (ui.intent.checked) drawIntents(scene, chosen);
  if (ui.intent.checked) drawReasons(scene, chosen);
  drawBodies(scene, trail, chosen);
  showScoreboard(scene.game);
  showCaption(timeline.events, frame);
  showPlayer(scene.robots[chosen]);
  eventList.follow(frame);
  showTransport();
  document.body.dataset.frame = frame;
}

function showTransport() {
  const onAir = playback.connected && playback.following;
  Object.assign(ui.scrub, { min: timeline.start, max: timeline.last });
  if (!playback.scrubbing) ui.scrub.value = playback.following ? timeline.last : playback.position;
  ui.play.classList.toggle("playing", playback.playing);
  ui["go-live"].hidden = !playback.connected || onAir;
  ui.status.classList.toggle("on-air", onAir);
  say(ui.status, onAir ? "Live" : match.live && !playback.connected ? "Off air" : "Replay");
}

async function run() {
  for (let before = performance.now(); ;) {
    const now = await new Promise(requestAnimationFrame);
    if (!playback.scrubbing) advance(clamp((now - before) / 1000, 0, 0.25));
    before = now;
    if (!playback.stale || !timeline.clips.length) continue;
    playback.stale = false;
    await render();
  }
}

/** Ask the server for new frames for as long as the page is open, and start afresh if it shows another match. */
async function listen() {
  for (;;) {
    const batch = await fetch(`frames?since=${timeline.last + 1}`)
      .then((reply) => reply.json())
      .catch(() => null);
    if (batch && String([batch.id, batch.teams]) !== String([match.id, match.teams])) return location.reload();
    if (playback.connected !== Boolean(batch)) change({ connected: Boolean(batch) });
    if (batch?.clips.length) load(batch.clips);
    await new Promise((wake) => setTimeout(wake, batch ? 1000 * POLL_TIME : 2000));
  }
}

function load(clips) {
  timeline.splice(clips);
  eventList.update(timeline);
  change({});
}

/** `#t=75` or `#t=1:15` pauses there. `player=blue2`, `intent=0`, `paint=0` and `zoom=1` may follow, joined by `&`. */
async function obeyFragment() {
  const asked = new URLSearchParams(location.hash.slice(1));
  for (const name of SWITCHES) if (asked.has(name)) ui[name].checked = asked.get(name) !== "0";
  const [, colour, shirt] = /^(red|blue)(\d+)$/.exec(asked.get("player")) ?? [];
  change(shirt < pitch.players ? { chosen: robotOf(SIDES.indexOf(colour), Number(shirt)) } : {});
  const time = asked
    .get("t")
    ?.split(":")
    .reduce((total, part) => 60 * total + Number(part), 0);
  if (time >= 0 && timeline.clips.length) change({ playing: false, following: false, position: await timeline.frameAt(time) });
}

const KEYS = {
  " ": togglePlay,
  arrowleft: () => seek(playback.position - SKIP * RATE),
  arrowright: () => seek(playback.position + SKIP * RATE),
  arrowup: () => stepEvent(-1),
  arrowdown: () => stepEvent(1),
  ",": () => step(-1),
  ".": () => step(1),
  home: () => seek(timeline.start),
  end: goToEnd,
  "-": () => stepSpeed(-1),
  "+": () => stepSpeed(1),
  "=": () => stepSpeed(1),
  i: () => ui.intent.click(),
  p: () => ui.paint.click(),
  z: () => ui.zoom.click(),
  "[": () => choose((Math.max(playback.chosen, 0) + ROBOTS - 1) % ROBOTS),
  "]": () => choose((playback.chosen + 1) % ROBOTS),
  escape: () => choose(NOBODY),
  "?": () => ui.legend.showModal(),
};

function connectControls() {
  addEventListener("keydown", (press) => {
    const act = KEYS[press.key.toLowerCase()];
    if (!act || press.ctrlKey || press.metaKey || press.altKey || ui.legend.open) return;
    press.preventDefault();
    act();
  });
  addEventListener("hashchange", obeyFragment);
  addEventListener("pointerup", () => change({ scrubbing: false }));
  addEventListener("pointercancel", () => change({ scrubbing: false }));
  addEventListener("change", () => change({}));
  new ResizeObserver(() => change({})).observe(canvas);
  ui.play.onclick = togglePlay;
  ui.help.onclick = KEYS["?"];
  ui["go-live"].onclick = goToEnd;
  ui["every-event"].onchange = () => eventList.update(timeline);
  ui.scrub.onpointerdown = () => change({ scrubbing: true });
  ui.scrub.oninput = () => seek(ui.scrub.valueAsNumber);
  canvas.onclick = (click) => {
    const point = pointUnder(click);
    const gap = (robot) => Math.hypot(robot.x - point.x, robot.y - point.y);
    const [nearest] = [...(playback.scene?.robots ?? [])].sort((a, b) => gap(a) - gap(b));
    choose(nearest && gap(nearest) < sizeOf(nearest) + pixels(20) ? nearest.index : NOBODY);
  };
}

showTeams(choose);
connectControls();
load(match.clips);
change({ position: match.live ? Math.max(timeline.last, 0) : timeline.start });
await obeyFragment();
if (match.live) listen();
run();
