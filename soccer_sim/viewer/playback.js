// Which moment is shown, and how that moves.

const LEAD_IN = 2; // Seconds of build-up shown before an event.
const GOAL_HOLD = 1; // Seconds for which playback pauses on a goal, since the kick-off follows at once.
const POLL_TIME = 0.1;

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
