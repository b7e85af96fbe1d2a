// The list of events, and their marks on the time bar.

const ROW_KEYS = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" };

class EventList {
  listed = [];
  #marked = [];
  #current = null;
  #scrolledTo = 0; // Where the list was last put. If it is elsewhere, the reader has moved it.

  constructor(jump) {
    this.jump = jump;
    ui.events.onscroll = () => this.#noticeReader();
    ui.events.onkeydown = (press) => this.#moveFocus(press);
    ui.follow.onclick = () => this.#resume();
  }

  /** List the timeline's events, keeping the rows and marks that are there already. */
  update(timeline) {
    const listed = timeline.events.filter((event) => event.call !== "PASS" || ui["every-event"].checked);
    const marked = listed.filter((event) => isGoal(event) || event.call === "HALF_TIME");
    this.#noticeReader();
    extend(ui.events, this.listed, listed, (event) => this.#row(event));
    extend(ui.marks, this.#marked, marked, (event) => this.#mark(event));
    [this.listed, this.#marked, this.#scrolledTo] = [listed, marked, ui.events.scrollTop];
    marked.forEach(({ frame }, index) => {
      const share = (frame - timeline.start) / Math.max(timeline.last - timeline.start, 1);
      ui.marks.children[index].style.left = `${100 * share}%`;
    });
  }

  /** Highlight the latest event, and keep it in view until the reader takes the list over. */
  follow(frame) {
    const row = ui.events.children[this.listed.findLastIndex((event) => event.frame <= frame)];
    const stop = row ?? ui.events.firstElementChild;
    if (row === this.#current && stop?.firstChild.tabIndex === 0) return;
    this.#current?.classList.remove("current");
    this.#current = row;
    row?.classList.add("current");
    if (!ui.events.matches(":focus-within")) this.#makeTabStop(stop);
    this.#noticeReader();
    if (ui.follow.hidden && !ui.events.matches(":hover, :focus-within")) this.#resume();
  }

  #resume() {
    ui.follow.hidden = true;
    ui.events.scrollTop = this.#current ? this.#current.offsetTop - ui.events.clientHeight / 2 : 0;
    this.#scrolledTo = ui.events.scrollTop;
  }

  #noticeReader() {
    const end = ui.events.scrollHeight - ui.events.clientHeight;
    this.#scrolledTo = Math.min(this.#scrolledTo, end); // A list that grows taller scrolls by itself.
    if (Math.abs(ui.events.scrollTop - this.#scrolledTo) > 2) ui.follow.hidden = false;
  }

  /** The list is one stop for Tab, and the arrows move within it. */
  #makeTabStop(row) {
    ui.events.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    row?.firstChild.setAttribute("tabindex", 0);
  }

  #moveFocus(press) {
    const row = press.target.closest("li")?.[ROW_KEYS[press.key]];
    if (!row) return;
    press.preventDefault();
    this.#makeTabStop(row);
    row.firstChild.focus();
  }

  #button(event, properties, ...children) {
    return element("button", { ...properties, tabIndex: -1, onclick: () => this.jump(event) }, ...children);
  }

  #row(event) {
    const score = element("output", {}, isGoal(event) ? event.score.join("–") : "");
    const button = this.#button(event, {}, element("time", {}, clockText(event.clock)), describe(event), score);
    return element("li", { className: eventStyle(event) }, button);
  }

  #mark(event) {
    const title = `${clockText(event.clock)} ${describe(event).textContent}`;
    return this.#button(event, { className: eventStyle(event), title });
  }
}

/** Give a node a child for each event. Its children stay if the events only continue the `old` ones. */
function extend(node, old, events, build) {
  const grown = old.every((event, row) => event.frame === events[row]?.frame && event.call === events[row].call);
  if (!grown) node.replaceChildren();
  for (const event of events.slice(node.children.length)) node.append(build(event));
}
