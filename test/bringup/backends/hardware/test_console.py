"""The operator's page, in Chromium, against robots in MuJoCo. The match keeps simulated time."""

import http.client
import json
import shutil
import threading
from contextlib import closing

import pytest

pytest.importorskip("mujoco", reason="the simulated hardware needs MuJoCo")

from doubles.hardware import MujocoMatch

from soccer_bringup.backends.hardware.console import server
from soccer_bringup.backends.hardware.console.report import report
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.game.controls import Controls
from soccer_sim.viewer.local_server import LocalRequest, LocalServer

PATIENCE = 60_000  # In ms: only so that a fault cannot hang the tests.


class Lab(MujocoMatch):
    """Each request plays one frame, so that a slow machine trips no guard."""

    def __init__(self):
        super().__init__(load_hardware("vsss3"), "swarm", "idle")
        self.wait(1.1)
        self.lock, controls = threading.RLock(), Controls(self.game, lambda: self.physical.now)
        self.console = server.Console(
            controls.act, lambda: report(self.game, ("<b>Ants", "Bees"), [], self.physical.now)
        )
        self._ended = threading.Event()
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        while not self._ended.wait(0.01):
            with self.lock:
                if not self.console._orders.empty():
                    self.step()
                    self.console.serve()

    def run(self, seconds):
        with self.lock:
            self.wait(seconds)

    def close(self):
        self._ended.set()
        self.console.close()


@pytest.fixture
def lab(monkeypatch):
    monkeypatch.setattr(server, "PATIENCE", PATIENCE / 1000)
    with closing(Lab()) as lab:
        yield lab


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, lab):
    page, errors = browser.new_page(viewport={"width": 390, "height": 780}), []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: errors.append(error))
    page.add_init_script("AbortSignal.timeout = () => undefined")
    page.goto(lab.console.url)
    shows(page, "#stage", "stopped")
    yield page
    page.close()
    assert not errors


def shows(page, selector, text):
    page.locator(selector, has_text=text).wait_for()


def test_an_operator_runs_a_match_on_a_phone(page, lab):
    assert page.text_content("#red") == "<b>Ants" and page.evaluate("document.documentElement.scrollWidth") == 390
    page.click("#penalty_red")
    shows(page, "#advice", "put the ball at (0.38, 0)")
    assert float(page.get_attribute("#pitch .target", "cx")) == 375
    assert page.locator("#emergency_stop").bounding_box()["y"] < 10  # It stays in view as the page scrolls.
    page.click("#start")
    shows(page, "#alarm", "The ball is at")
    page.click("#goal_blue")
    shows(page, "#score", "0 – 1")
    page.locator("#cap").fill("0.2")
    shows(page, "#cap_value", "0.20 m/s")
    page.click("[data-action=play_on]")
    shows(page, "#stage", "playing")
    with lab.lock:
        lab.wait(0.3)
        commands = lab.game.commands(lab.physical.now).values()
        assert max(max(abs(each.left), abs(each.right)) for each in commands) == pytest.approx(0.2)
        lab.physical.imperfections.wiring = {0: {"lifted"}}
        lab.wait(1.2)
    shows(page, "#red_0", "disarmed")
    shows(page, "#red_0", "It is off the pitch")
    shows(page, "#camera", "pictures/s")
    page.keyboard.press("Space")  # The button that arms the robots still has the focus.
    shows(page, "#stage", "emergency stop")
    page.click("#release")
    shows(page, "#stage", "stopped")
    assert not lab.game.guard.armed and sum(line.startswith("playing") for line in lab.log) == 1
    page.click("#emergency_stop")
    shows(page, "#stage", "emergency stop")
    lab.console.close()
    shows(page, "#alarm", "No answer")


def test_a_robot_that_is_driven_by_hand_stops_when_the_page_goes_away(page, lab):
    scene = lab.physical.scene
    page.select_option("#driven", "red_1")
    page.keyboard.down("ArrowDown")
    while scene.robot(1).speed > -0.2:
        page.wait_for_timeout(20)
        assert scene.robot(1).x > -0.55 and lab.physical.now < 20
    assert [each.armed for each in lab.game.guard.robots.values()] == [False, True, False]
    page.close()
    lab.run(0.2)
    with lab.lock:
        assert not any(each.left or each.right for each in lab.game.commands(lab.physical.now).values())
    lab.run(1)
    assert not lab.game.guard.armed


def test_another_page_can_neither_send_an_order_nor_frame_this_one(page, lab):
    class Other(LocalRequest):
        def do_GET(self):
            self.reply("text/html", f'<iframe src="{lab.console.url}"></iframe>')

    with LocalServer(Other, 0) as other:
        page.goto(other.url)
        order = {"method": "POST", "mode": "no-cors", "body": '{"action": "play_on"}'}
        with page.expect_response(lambda response: response.request.method == "POST") as answer:
            page.evaluate(
                "([url, order]) => fetch(url, order).catch(() => {}).then(() => {})", [lab.console.url, order]
            )
        assert answer.value.status == 403 and not lab.game.guard.armed and not page.frames[1].locator("#start").count()


def post(lab, body, host="127.0.0.1", origin="http://127.0.0.1"):
    with closing(http.client.HTTPConnection(*lab.console.server_address)) as connection:
        connection.request("POST", "/", body, {"Host": host} | ({"Origin": origin} if origin else {}))
        response = connection.getresponse()
        return json.load(response) if response.status == 200 else response.status


def test_only_sound_orders_from_the_page_itself_are_taken(lab):
    assert lab.console.server_address[0] == "127.0.0.1"
    arm = '{"action": "play_on"}'
    assert {post(lab, arm, origin=origin) for origin in ("", "null", "http://127.0.0.1:81")} == {403}
    assert post(lab, arm, "other.example", "http://other.example") == 403
    assert {post(lab, body) for body in ("", "[]", "{", "[" * 900)} == {400}
    for order in (
        '{"action": ["start"]}',
        '{"action": "speed_cap", "speed_cap": NaN}',
        '{"action": "speed_cap", "speed_cap": 50}',
        '{"action": "award", "restart": "corner", "side": "red"}',
        '{"action": "take", "robot": "blue_0"}',
        '{"action": "drive", "robot": "red_1", "ahead": 1, "turn": 0}',
    ):
        assert post(lab, order)["refused"]
    assert not lab.game.guard.armed and post(lab, arm) == {"done": "playing"}
    assert "stop play" in post(lab, '{"action": "take", "robot": "red_1"}')["refused"]


def test_an_order_that_has_waited_is_dropped_unless_it_is_a_stop(monkeypatch):
    monkeypatch.setattr(server, "PATIENCE", 0.01)
    done = []
    with server.Console(lambda action, _: done.append(action), dict) as console:
        assert all(console.ask({"action": action})["refused"] for action in ("start", "emergency_stop"))
        console.serve()
    assert done == ["emergency_stop"]
