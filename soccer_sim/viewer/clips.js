// The match's frames: clips as the reel packed them, unpacked when they are shown.

const match = JSON.parse(document.getElementById("match").textContent);
const pitch = match.pitch;
const ROBOTS = 2 * pitch.players;
const NOBODY = -1;
const ZONE = -2;
const IN_TURNS = pitch.turn === 1 && pitch.pixel === 1; // The thesis's arena, in its own units.
const RATE = IN_TURNS ? 60 : 1 / pitch.frame; // Frames a second, at normal speed.
const UNPACKED_CLIPS = 80;
const FORMS = ["POINT", "LINE", "TEXT"];

const clamp = (number, low, high) => Math.min(Math.max(number, low), high);
const sideOf = (robot) => Math.floor(robot / pitch.players);
const shirtOf = (robot) => robot % pitch.players;
const robotOf = (side, shirt) => side * pitch.players + shirt;
const identityOf = (index) => ({ index, side: sideOf(index), shirt: shirtOf(index), build: pitch.builds[shirtOf(index)] });
const gapBetween = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const turnBetween = (from, to) => Math.atan2(Math.sin(to.heading - from.heading), Math.cos(to.heading - from.heading));
const attackDirection = (side, half) => ((side === 0) === (half === 1 || pitch.rules.keep_ends) ? 1 : -1);

class Timeline {
  clips = [];
  events = [];
  #unpacked = new Map();

  get start() {
    return this.clips[0]?.start ?? 0;
  }

  get last() {
    return (this.clips.at(-1)?.end ?? 0) - 1;
  }

  /** Add clips, in place of any that they cover. */
  splice(clips) {
    if (!clips.length) return;
    const oldest = clips.at(-1).end - match.longest;
    this.clips = [...this.clips.filter((clip) => clip.end <= clips[0].start && clip.end > oldest), ...clips];
    this.events = this.clips.flatMap((clip) => clip.events);
  }

  /** The frame in which the clock first shows that time. */
  async frameAt(time) {
    const early = time - pitch.frame / 2;
    const clip = this.clips.findLast((each) => each.clock < early) ?? this.clips[0];
    const [clocks] = (await this.#unpack(clip)).steps;
    const row = clocks.findIndex((clock) => clock * match.columns.game.clock >= early);
    return row < 0 ? Math.min(clip.end, this.last) : clip.start + row;
  }

  /** The game, ball and robots at a position, which may lie between two frames, with each robot's thought. */
  async scene(position) {
    const index = Math.floor(position);
    const [now, next] = await Promise.all([index, Math.min(index + 1, this.last)].map((each) => this.frame(each)));
    if (now.game.placements === next.game.placements) {
      [now.ball, ...now.robots].forEach((body, each) =>
        glide(body, each ? next.robots[each - 1] : next.ball, position - index),
      );
    }
    const { thoughts, row } = await this.#locate(index + match.delay);
    for (const robot of now.robots) {
      const change = thoughts[robot.index].findLast(([from]) => from <= row);
      robot.thought = thoughtOf(change, attackDirection(robot.side, now.game.half));
    }
    return { ...now, answered: index + match.delay <= this.last };
  }

  async frame(index) {
    const { steps, row } = await this.#locate(index);
    const read = reader(steps, row);
    const [game, ball] = [read("game"), read("ball")];
    const robots = Array.from({ length: ROBOTS }, (_, robot) => ({ ...read("robot"), ...identityOf(robot) }));
    return { game: { ...game, phase: match.phases[game.phase] }, ball, robots };
  }

  /** The robot's answer to that frame, as left and right speeds, or null if it is not known. */
  async wheels(robot, index) {
    const { wheels, row } = await this.#locate(index + match.delay);
    return wheels[robot] && reader(wheels[robot], row)("wheels");
  }

  /** Where the robot believed the ball and the robots to be in that frame, or null if it is not known. */
  async belief(robot, index) {
    const { beliefs, row } = await this.#locate(index + match.delay);
    const columns = Number.isInteger(beliefs[robot]) ? beliefs[beliefs[robot]] : beliefs[robot];
    if (!columns) return null;
    const read = reader(columns, row);
    const ball = read("belief");
    return { ball, robots: Array.from({ length: ROBOTS }, (_, each) => ({ ...read("belief"), ...identityOf(each) })) };
  }

  /** The numbers of the frames of the last `seconds` up to `index`, latest first, thinned to at most `most`. */
  recent(index, seconds, most = Infinity) {
    const count = Math.min(Math.round(seconds * RATE), index - this.start) + 1;
    const stride = Math.max(Math.ceil(count / most), 1);
    return Array.from({ length: Math.ceil(count / stride) }, (_, age) => index - age * stride);
  }

  /** The content of the clip that holds a frame, and the frame's row in it. */
  async #locate(index) {
    const clip = this.clips.findLast((each) => each.start <= index) ?? this.clips[0];
    return { ...(await this.#unpack(clip)), row: clamp(index, clip.start, clip.end - 1) - clip.start };
  }

  #unpack(clip) {
    const unpacked = this.#unpacked.get(clip) ?? unpack(clip);
    this.#unpacked.delete(clip);
    this.#unpacked.set(clip, unpacked);
    if (this.#unpacked.size > UNPACKED_CLIPS) this.#unpacked.delete(this.#unpacked.keys().next().value);
    return unpacked;
  }
}

async function unpack(clip) {
  const bytes = Uint8Array.from(atob(clip.packed), (letter) => letter.charCodeAt(0));
  const text = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  const content = await new Response(text).json();
  const columns = [content.steps, ...content.wheels, ...content.beliefs].filter(Array.isArray).flat();
  for (const column of columns) for (let row = 1; row < column.length; row++) column[row] += column[row - 1];
  return content;
}

/** Gives a function that reads the next part of a row, such as "ball", each time that it is called. */
function reader(columns, row) {
  let column = 0;
  return (part) =>
    Object.fromEntries(Object.entries(match.columns[part]).map(([name, step]) => [name, columns[column++][row] * step]));
}

/** A thought, with its places turned from the team's frame into the pitch's. */
function thoughtOf(change, direction) {
  if (!change || change.length === 1) return null;
  const [, action, why, x, y, other, mark, openness, rivals, meaning = "", shapes = []] = change;
  const step = match.columns.ball.x * direction;
  const place = (x, y) => ({ x: x * step, y: y * step });
  const drawing = shapes.map(([form, colour, x, y, endX, endY, text]) => ({
    form: FORMS[form],
    colour: `#${colour.toString(16).padStart(6, "0")}`,
    start: place(x, y),
    end: place(endX, endY),
    text,
  }));
  return { action: match.actions[action], why, target: place(x, y), other, mark, openness, rivals, meaning, drawing };
}

/** Move a body part of the way to where it is next, unless the referee has carried it there. */
function glide(body, next, share) {
  if (gapBetween(body, next) > pitch.length / 8) return;
  for (const name of ["x", "y", "height", "lean"]) if (name in body) body[name] += (next[name] - body[name]) * share;
  if ("heading" in body) body.heading += turnBetween(body, next) * share;
}
