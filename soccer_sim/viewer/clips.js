// The match's frames: clips as the reel packed them, unpacked when they are shown.

const match = JSON.parse(document.getElementById("match").textContent);
const pitch = match.pitch;
const ROBOTS = 2 * pitch.players;
const NOBODY = -1;
const ZONE = -2;
const IN_TURNS = pitch.turn === 1 && pitch.pixel === 1; // The thesis's arena, in its own units.
const RATE = IN_TURNS ? 60 : 1 / pitch.frame; // Frames a second, at normal speed.
const UNPACKED_CLIPS = 80;

const clamp = (number, low, high) => Math.min(Math.max(number, low), high);
const sideOf = (robot) => Math.floor(robot / pitch.players);
const shirtOf = (robot) => robot % pitch.players;
const robotOf = (side, shirt) => side * pitch.players + shirt;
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
    const clip = this.clips.findLast((each) => each.clock <= time) ?? this.clips[0];
    const [clocks] = (await this.#unpack(clip)).columns;
    const row = clocks.findIndex((clock) => clock * match.columns.game.clock >= time - pitch.frame / 2);
    return row < 0 ? Math.min(clip.end, this.last) : clip.start + row;
  }

  /** The game, ball and robots at a position, which may lie between two frames. */
  async scene(position) {
    const index = Math.floor(position);
    const [now, next] = await Promise.all([index, Math.min(index + 1, this.last)].map((each) => this.frame(each)));
    if (now.game.placements === next.game.placements) {
      [now.ball, ...now.robots].forEach((body, each) =>
        glide(body, each ? next.robots[each - 1] : next.ball, position - index),
      );
    }
    return now;
  }

  async frame(index) {
    const clip = this.clips.findLast((each) => each.start <= index) ?? this.clips[0];
    const { columns, thoughts } = await this.#unpack(clip);
    const row = clamp(index, clip.start, clip.end - 1) - clip.start;
    let column = 0;
    const read = (part) =>
      Object.fromEntries(Object.entries(part).map(([name, step]) => [name, columns[column++][row] * step]));
    const [game, ball] = [read(match.columns.game), read(match.columns.ball)];
    const robots = thoughts.map((changes, robot) => ({
      ...read(match.columns.robot),
      index: robot,
      side: sideOf(robot),
      shirt: shirtOf(robot),
      build: pitch.builds[shirtOf(robot)],
      thought: thoughtOf(
        changes.findLast(([from]) => from <= row),
        attackDirection(sideOf(robot), game.half),
      ),
    }));
    return { game: { ...game, phase: match.phases[game.phase] }, ball, robots };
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
  const { steps, thoughts } = await new Response(text).json();
  for (const column of steps) for (let row = 1; row < column.length; row++) column[row] += column[row - 1];
  return { columns: steps, thoughts };
}

/** A thought, with its target turned from the team's frame into the pitch's. */
function thoughtOf(change, direction) {
  if (!change || change.length === 1) return null;
  const [, action, why, x, y, other, mark, openness, rivals] = change;
  const step = match.columns.ball.x * direction;
  return { action: match.actions[action], why, target: { x: x * step, y: y * step }, other, mark, openness, rivals };
}

/** Move a body part of the way to where it is next, unless the referee has carried it there. */
function glide(body, next, share) {
  if (Math.hypot(next.x - body.x, next.y - body.y) > pitch.length / 8) return;
  for (const name of ["x", "y", "height", "lean"]) if (name in body) body[name] += (next[name] - body[name]) * share;
  if ("heading" in body)
    body.heading += Math.atan2(Math.sin(next.heading - body.heading), Math.cos(next.heading - body.heading)) * share;
}
