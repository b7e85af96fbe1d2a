// The operator's page. It only shows reports and sends orders: all that keeps the robots safe is in their node.

const REPORT_PERIOD = 100; // In ms.
const DRIVE_PERIOD = 30;
const TIMEOUT = 1000;
const REFUSAL_TIME = 6000;
const LOST = "No answer from the robots' node. In an emergency, press a button or Ctrl-C.";
const ARROWS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, 1], ArrowRight: [0, -1] };

const byId = (id) => document.getElementById(id);
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const held = new Set(); // The arrows.
let refusal = { text: "", until: 0 };
let [driving, sliding, layout] = [false, false, ""];

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

async function ask(order) {
  try {
    const options = { method: "POST", body: JSON.stringify(order), signal: AbortSignal.timeout(TIMEOUT) };
    return await (await fetch("/", options)).json();
  } catch {
    return { refused: LOST };
  }
}

/** Send an order, show why if it is refused, and say whether it was done. */
async function act(action, values = {}) {
  const { refused } = await ask({ action, ...values });
  refusal = { text: sentence(refused ?? ""), until: performance.now() + REFUSAL_TIME };
  return !refused;
}

function stopEverything() {
  held.clear();
  act("emergency_stop");
}

/** One press arms the robot once. If the node gives it up, only a new press arms it again. */
async function press(arrow) {
  held.add(arrow);
  if (driving) return;
  driving = true;
  const robot = byId("driven").value;
  let going = await act("take", { robot });
  while (going) {
    const [ahead, turn] = [0, 1].map((axis) => [...held].reduce((sum, each) => sum + ARROWS[each][axis], 0));
    const last = !held.size;
    going = (await act("drive", { robot, ahead, turn })) && !(last && !held.size);
    if (going) await sleep(DRIVE_PERIOD);
  }
  held.clear();
  driving = false;
}

function arrange({ robots, restarts, league }) {
  byId("driven").replaceChildren(...robots.map(({ name }) => element("option", name)));
  byId("calls").hidden = league;
  byId("free_ball").hidden = !restarts.includes("free_ball");
  const rows = ["red", "blue"].map((side) => {
    const button = (name, onclick) =>
      Object.assign(element("button", sentence(name.replace("_", " ")), side), {
        onclick,
        id: `${name}_${side}`,
        ariaLabel: `${name.replace("_", " ")} for ${side}`,
      });
    const pieces = restarts.filter((restart) => restart !== "free_ball");
    const row = element("div", "", "row");
    row.append(
      button("goal", () => act(`goal_${side}`)),
      ...pieces.map((restart) => button(restart, () => act("award", { restart, side }))),
    );
    return row;
  });
  byId("awards").replaceChildren(...rows);
}

function robotRow({ name, armed, waiting, fault, ...checks }) {
  const row = Object.assign(document.createElement("li"), { id: name });
  row.append(
    element("b", name, sideOf(name)),
    element("i", armed ? "armed" : waiting ? "waiting" : "disarmed", armed || waiting ? "yes" : "idle"),
    ...["seen", "answering", "connected"].map((key) => element("i", checks[key] ? key : `not ${key}`, checks[key] ? "yes" : "")),
  );
  if (fault) row.append(element("span", `It ${fault}.`, "fault"));
  return row;
}

function cameraText({ rate, delay, file_delay, ball_seen }) {
  const measured = delay === null ? "not measured yet" : `${Math.round(1000 * delay)} ms`;
  const ball = ball_seen ? "" : " The ball is not seen.";
  return `Camera: ${Math.round(rate)} pictures/s. Delay: ${measured} (file: ${Math.round(1000 * file_delay)} ms).${ball}`;
}

function show(report) {
  const wanted = JSON.stringify([report.robots.map(({ name }) => name), report.restarts, report.league]);
  if (layout !== wanted) arrange(report);
  layout = wanted;
  const [minutes, seconds] = [Math.floor(report.clock / 60), Math.floor(report.clock % 60)];
  const texts = {
    red: report.teams[0],
    blue: report.teams[1],
    score: report.score.join(" – "),
    clock: `${minutes}:${String(seconds).padStart(2, "0")}`,
    stage: report.stage,
    advice: report.stage === "emergency stop" ? "Nothing moves until Release and then Start" : sentence(report.advice.replaceAll("call start", "press Start")),
    camera: cameraText(report.camera),
    camera_fault: sentence(report.camera.fault),
    cap_value: `${report.cap[1].toFixed(2)} m/s`,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  const latched = report.stage === "emergency stop";
  document.body.classList.toggle("latched", latched);
  document.body.classList.toggle("moving", report.robots.some(({ armed, waiting }) => armed || waiting));
  byId("release").disabled = !latched; // It keeps its place, so that a second click cannot land on Start.
  byId("robots").replaceChildren(...report.robots.map(robotRow));
  byId("log").replaceChildren(...report.log.reverse().map((line) => element("li", line)));
  if (!sliding) Object.assign(byId("cap"), { min: report.cap[0], max: report.cap[2], value: report.cap[1] });
  drawPitch(byId("pitch"), report);
}

async function follow() {
  for (;;) {
    const report = await ask({ action: "report" });
    document.body.classList.toggle("lost", Boolean(report.refused));
    if (!report.refused) show(report);
    const lately = performance.now() < refusal.until ? refusal.text : "";
    const alarm = report.refused ? LOST : lately || sentence(report.hazards.join("; "));
    Object.assign(byId("alarm"), { textContent: alarm, hidden: !alarm });
    await sleep(REPORT_PERIOD);
  }
}

byId("emergency_stop").onpointerdown = byId("emergency_stop").onclick = stopEverything;
for (const button of document.querySelectorAll("[data-action]")) button.onclick = () => act(button.dataset.action);
byId("free_ball").onclick = () => act("award", { restart: "free_ball" });
byId("reset").ondblclick = () => act("reset"); // A dialogue would keep the space bar from the page.
byId("reset").onclick = ({ detail }) => {
  if (detail === 0) act("reset");
  if (detail === 1) refusal = { text: "Double-click to clear the score and the clock", until: performance.now() + 2000 };
};
byId("cap").oninput = () => (sliding = true);
byId("cap").onchange = async ({ target }) => {
  await act("speed_cap", { speed_cap: Number(target.value) });
  sliding = false;
  target.blur();
};
byId("driven").onchange = ({ target }) => {
  held.clear();
  target.blur();
};
for (const button of document.querySelectorAll("[data-key]")) {
  button.onpointerdown = (event) => event.button === 0 && press(button.dataset.key);
  button.onpointerup = button.onpointerleave = button.onpointercancel = () => held.delete(button.dataset.key);
  button.oncontextmenu = () => false;
}

// The space bar never presses the button that has the focus, and a key that is held down never arms twice.
addEventListener("keydown", (event) => {
  const arrow = event.key in ARROWS && !event.target.matches("input, select");
  if (event.code === "Space" || arrow || (event.repeat && event.key === "Enter")) event.preventDefault();
  if (event.code === "Space" && !event.repeat) stopEverything();
  if (arrow && !event.repeat) press(event.key);
});
addEventListener("keyup", (event) => {
  if (event.code === "Space") event.preventDefault();
  held.delete(event.key);
});
for (const away of ["blur", "pagehide", "visibilitychange"]) addEventListener(away, () => held.clear());
follow();
