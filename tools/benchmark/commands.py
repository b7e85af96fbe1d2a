"""Whole processes of the `soccer` command."""

import random
import shutil
import sys
from collections.abc import Iterator
from functools import partial

from tools.benchmark.table import Row, Target, Unavailable
from tools.benchmark.timing import MEGABYTE, SEEDS, SOCCER, in_turns, run, scratch

SECONDS = "{:.1f} s"
FIRST_START = Target(SECONDS, most=45)
JUMPS = 50


def _cpu_times(*commands: tuple[object, ...], rounds: int) -> list[float]:
    return in_turns((partial(lambda command: run(*command).cpu, command) for command in commands), rounds)


def start() -> Iterator[Row]:
    match = (*SOCCER, "match", "--seed", next(SEEDS))
    run(*match)  # Compiles.
    memory = run(*match, "--duration", 6000).memory
    targets = {
        "`soccer --help`": ((*SOCCER, "--help"), 1),
        "`soccer teams`": ((*SOCCER, "teams"), 1),
        f"`soccer match`, in {memory:.0f} MB": (match, 4),
    }
    numba, *times = _cpu_times(
        (sys.executable, "-c", "import numba"), *(each for each, _ in targets.values()), rounds=5
    )
    for (what, (_, most)), ours in zip(targets.items(), times, strict=True):
        yield Row(what, f"{ours:.2f} s", f"`import numba` {numba:.2f} s", ours / numba, Target(most=most))


def first_match() -> Iterator[Row]:
    with scratch() as cache:
        first, second = (run(*SOCCER, "match", variables={"XDG_CACHE_HOME": str(cache)}) for _ in range(2))
    if "compiling" not in first.said or "compiling" in second.said:
        raise RuntimeError(f"expected the first match alone to say that it compiles:\n{first.said}\n{second.said}")
    yield Row("the first `soccer match`, which compiles", figure=first.cpu, target=FIRST_START)


def output() -> Iterator[Row]:
    """What each option adds to a whole match. `trees` and `playbook` have the longest explanations."""
    for red, blue in (("swarm", "coach"), ("trees", "playbook")):
        with scratch() as folder:
            match = (*SOCCER, "match", red, blue, "--seed", next(SEEDS), "--force")
            page, bag = folder / "match.html", folder / "match.mcap"
            run(*match)  # Compiles.
            bare, *times = _cpu_times(match, (*match, "--html", page), (*match, "--record", bag), rounds=3)
            teams, adds = f"`{red}` against `{blue}`", Target(f"+{SECONDS}", most=3)
            whats = f"`--html`, {teams}", f"`--record`, {teams}, of {bag.stat().st_size / MEGABYTE:.0f} MB"
            for what, ours in zip(whats, times, strict=True):
                yield Row(what, f"{ours:.1f} s", f"without {bare:.1f} s", ours - bare, adds)
            yield Row(
                "the size of that page", figure=page.stat().st_size / MEGABYTE, target=Target("{:.1f} MB", most=3)
            )


def scrubbing() -> Iterator[Row]:
    """The CPU time of the page's main thread. A screen at 60 Hz leaves it 17 ms."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        raise Unavailable("chromium")
    with scratch() as folder, sync_playwright() as driver:
        run(*SOCCER, "match", "--seed", next(SEEDS), "--html", folder / "match.html")
        page = driver.chromium.launch(executable_path=chromium).new_page()
        page.goto(f"{(folder / 'match.html').as_uri()}#t=0")
        page.wait_for_selector("body[data-frame]")
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        before = busy()
        page.evaluate(SCRUB, random.Random(next(SEEDS)).sample(range(1, 12_000), JUMPS))
        each_jump = (busy() - before) / JUMPS
    yield Row("a jump along the page's time bar", figure=1000 * each_jump, target=Target("{:.0f} ms", most=17))


SCRUB = """async (frames) => {
  const bar = document.getElementById("scrub");
  for (const frame of frames) {
    bar.value = frame;
    bar.dispatchEvent(new Event("input"));
    while (document.body.dataset.frame != frame) await new Promise(requestAnimationFrame);
  }
}"""
