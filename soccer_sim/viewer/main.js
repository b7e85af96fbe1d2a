// Drawing each moment, the controls and the live feed.

const SKIP = 5; // Seconds, as are the next two.
const BLUR_TIME = 0.3;
const TRAIL_TIME = 3;
const TRAIL_POINTS = 60;
const FAILED = match.failed && !match.live; // Such a page opens at the frame of the error.
const CONTROL_KEYS = [" ", "arrowleft", "arrowright", "arrowup", "arrowdown", "home", "end"];

/** The scene, and the frames before it since the ball was last put down, latest first. */
async function pastOf(scene, frame, seconds) {
  const past = await Promise.all(timeline.recent(frame, seconds, TRAIL_POINTS).map((each) => timeline.frame(each)));
  return [scene, ...past.filter(({ game }) => game.placements === scene.game.placements)];
}

async function render() {
  const { position, chosen } = playback;
  const frame = Math.floor(position);
  const scene = (playback.scene = await timeline.scene(position));
  const robot = scene.robots[chosen];
  const [truth, last, blur, trails, belief, wheels] = await Promise.all([
    timeline.frame(frame),
    timeline.frame(timeline.last),
    pastOf(scene, frame, BLUR_TIME),
    ui.trails.checked && pastOf(scene, frame, TRAIL_TIME),
    robot && timeline.belief(chosen, frame),
    Promise.all(robot ? timeline.recent(frame, WHEEL_TIME).map((each) => timeline.wheels(chosen, each)) : []),
  ]);
  showScoreboard(scene.game);
  showStatus(last.game.phase === "FULL_TIME");
  showCaption(timeline.events, frame);
  showPlayer(robot, scene.answered || playback.following);
  showBelief(robot, belief, truth);
  showWheels(robot, wheels);
  showTransport();
  eventList.follow(frame);
  aim(ui.zoom.checked ? (robot ?? scene.ball) : null);
  drawPitch(scene.game.half);
  if (trails) drawTrails(trails, chosen);
  if (ui.paint.checked) drawPaint(scene, chosen);
  if (ui.intent.checked) drawIntents(scene, chosen);
  if (ui.intent.checked) drawReasons(scene, chosen);
  drawBodies(scene, blur.map(({ ball }) => ball), chosen);
  if (belief && ui.belief.checked) drawBelief(belief, truth);
  if (ui.drawings.checked) drawDrawings(scene, chosen);
  await updateAddress();
  document.body.dataset.frame = frame;
}

function showStatus(over) {
  const [onAir, lost] = [playback.connected && playback.following && !over, match.live && !playback.connected && !over];
  ui.status.className = onAir ? "on-air" : lost ? "lost" : "";
  say(ui.status, onAir ? "Live" : lost ? "Off air: connection lost" : match.live && over ? "Full time" : "Replay");
  ui["go-live"].hidden = !playback.connected || onAir || over;
}

function showTransport() {
  Object.assign(ui.scrub, { min: timeline.start, max: timeline.last });
  if (!playback.scrubbing) ui.scrub.value = playback.following ? timeline.last : Math.floor(playback.position);
  ui.play.classList.toggle("playing", playback.playing);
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
    if (batch && String([batch.id, batch.teams]) !== String([match.id, match.teams])) return startAfresh();
    if (playback.connected !== Boolean(batch)) change({ connected: Boolean(batch) });
    if (batch) showNotice(batch.notice);
    if (batch?.clips.length) load(batch.clips);
    await new Promise((wake) => setTimeout(wake, batch ? 1000 * POLL_TIME : 2000));
  }
}

function load(clips) {
  timeline.splice(clips);
  eventList.update(timeline);
  change({});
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
  ...Object.fromEntries(SWITCHES.map((box) => [box.id[0], () => box.click()])),
  "[": () => choose((Math.max(playback.chosen, 0) + ROBOTS - 1) % ROBOTS),
  "]": () => choose((playback.chosen + 1) % ROBOTS),
  escape: () => choose(NOBODY),
  "?": () => ui.legend.showModal(),
};

/** A control that has the focus keeps its usual keys, and a drop-down list keeps them all. */
function obeyKey(press) {
  const key = press.key.toLowerCase();
  const taken = press.target.matches("select") || (press.target !== document.body && CONTROL_KEYS.includes(key));
  if (!KEYS[key] || taken || press.ctrlKey || press.metaKey || press.altKey || ui.legend.open) return;
  press.preventDefault();
  KEYS[key]();
}

/** A control that was used with the pointer gives up the focus, so that the shortcuts go on working. */
function releaseFocus(click) {
  if (click.detail && document.activeElement.matches("button, input")) document.activeElement.blur();
}

function chooseAt(click) {
  const gap = (robot) => gapBetween(robot, pointUnder(click));
  const [nearest] = [...(playback.scene?.robots ?? [])].sort((a, b) => gap(a) - gap(b));
  choose(nearest && gap(nearest) < sizeOf(nearest) + pixels(20) ? nearest.index : NOBODY);
}

function connectControls() {
  addEventListener("keydown", obeyKey);
  addEventListener("click", (click) => setTimeout(releaseFocus, 0, click)); // A label focuses its box after the click.
  addEventListener("hashchange", obeyAddress);
  addEventListener("pointerup", () => change({ scrubbing: false }));
  addEventListener("pointercancel", () => change({ scrubbing: false }));
  addEventListener("change", () => change({}));
  new ResizeObserver(() => change({})).observe(canvas);
  ui.play.onclick = togglePlay;
  ui.back.onclick = KEYS[","];
  ui.on.onclick = KEYS["."];
  ui.copy.onclick = copyAddress;
  ui.help.onclick = KEYS["?"];
  ui["go-live"].onclick = goToEnd;
  ui["every-event"].onchange = () => eventList.update(timeline);
  ui.scrub.onpointerdown = () => change({ scrubbing: true });
  ui.scrub.oninput = () => seek(ui.scrub.valueAsNumber);
  canvas.onclick = chooseAt;
}

showTeams(choose);
showNotice(match.notice);
connectControls();
load(match.clips);
change({ position: match.live || FAILED ? Math.max(timeline.last, 0) : timeline.start, playing: !FAILED });
await obeyAddress();
if (match.live) listen();
run();
