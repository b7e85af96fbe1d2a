// The page's address names the moment, the player and the switches: `#t=75.35&player=blue2&trails=1`.
// `t` may also be `1:15`. Where several frames have the same time, `after` counts frames from the first.

const SWITCHES = [...ui.switches.querySelectorAll("input")];
const ADDRESS_PERIOD = 500; // Milliseconds between changes while playing. Browsers refuse many more.
const ADDRESS_BURST = 20; // The changes that may come sooner, when paused.
const COPIED_TIME = 1500;

const address = { credit: ADDRESS_BURST, late: false }; // The changes that are allowed now, and whether one waits.

async function obeyAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  for (const box of SWITCHES) box.checked = asked.has(box.id) ? asked.get(box.id) !== "0" : box.defaultChecked;
  const [, colour, shirt] = /^(red|blue)_?(\d+)$/.exec(asked.get("player")) ?? [];
  change({ chosen: shirt < pitch.players ? robotOf(SIDES.indexOf(colour), Number(shirt)) : NOBODY });
  const time = asked
    .get("t")
    ?.split(":")
    .reduce((total, part) => 60 * total + Number(part), 0);
  if (!(time >= 0) || !timeline.clips.length) return;
  change({ playing: false });
  seek((await timeline.frameAt(time)) + (parseInt(asked.get("after")) || 0));
}

/** The fragment of what is shown. Without a time it leaves a live page live. */
async function fragment(timed) {
  const [frame, { chosen }, parts] = [Math.floor(playback.position), playback, []];
  if (timed) {
    const time = Number((await timeline.frame(frame)).game.clock.toFixed(3));
    const after = frame - (await timeline.frameAt(time));
    parts.push(`t=${time}`, ...(after ? [`after=${after}`] : []));
  }
  if (chosen !== NOBODY) parts.push(`player=${SIDES[sideOf(chosen)]}${shirtOf(chosen)}`);
  for (const box of SWITCHES) if (box.checked !== box.defaultChecked) parts.push(`${box.id}=${Number(box.checked)}`);
  return `#${parts.join("&")}`;
}

async function updateAddress() {
  if (address.credit < (playback.playing ? ADDRESS_BURST : 1)) {
    address.late = true;
    return;
  }
  const hash = await fragment(!playback.following);
  address.late = false;
  if (hash === (location.hash || "#")) return;
  address.credit--;
  history.replaceState(null, "", hash);
}

setInterval(() => {
  address.credit = Math.min(address.credit + 1, ADDRESS_BURST);
  if (address.late) change({});
}, ADDRESS_PERIOD);

async function copyAddress() {
  const link = new URL(await fragment(true), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    return prompt("Copy this address:", link);
  }
  say(ui.copy, "Copied");
  setTimeout(say, COPIED_TIME, ui.copy, "Copy link");
}

/** Load the page again for another match, in which this one's time means nothing. */
async function startAfresh() {
  history.replaceState(null, "", await fragment(false));
  location.reload();
}
