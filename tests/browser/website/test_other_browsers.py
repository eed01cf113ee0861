"""One lesson in Firefox and in WebKit, online and off. Each needs its programs on PATH."""

import json
import os
import shutil
import signal
import socket
import subprocess
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from website_session import until

pytestmark = pytest.mark.on_request

HOME, ENTER, CONTROL, SHIFT = "\ue011", "\ue007", "\ue009", "\ue008"
# The programs that each needs, the command that starts its driver, and its options.
BROWSERS = {
    "firefox": (
        ["firefox", "geckodriver"],
        ["geckodriver"],
        {"moz:firefoxOptions": {"args": ["-headless"]}},
    ),
    "webkit": (["xvfb-run", "WebKitWebDriver"], ["xvfb-run", "-a", "WebKitWebDriver"], {}),
}


class Driver:
    """The few WebDriver commands that a lesson needs."""

    def __init__(self, address, options):
        self.address = address
        options = options | {"timeouts": {"implicit": 60_000}}
        session = self.call("session", {"capabilities": {"alwaysMatch": options}})
        self.address += f"/session/{session['sessionId']}"

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        address, headers = (
            f"{self.address}/{path}".rstrip("/"),
            {"Content-Type": "application/json"},
        )
        request = Request(address, data, headers, method=method)
        try:
            with build_opener(ProxyHandler({})).open(request) as response:
                return json.load(response)["value"]
        except HTTPError as error:
            pytest.fail(json.load(error)["value"]["message"])

    def on(self, selector, action, body=None):
        (element,) = self.call("element", {"using": "css selector", "value": selector}).values()
        return self.call(f"element/{element}/{action}", body)

    def type(self, selector, text):
        self.on(selector, "value", {"text": text})

    def run(self, script, *arguments):
        return self.call("execute/sync", {"script": script, "args": arguments})

    def expect(self, selector, words):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        try:
            until(lambda: words in self.run(script, selector))
        except TimeoutError:
            pytest.fail(self.run(script, selector))


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=BROWSERS)
def driver(request):
    programs, command, options = BROWSERS[request.param]
    if not all(map(shutil.which, programs)):
        pytest.skip(f"it needs {' and '.join(programs)} on PATH")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    with subprocess.Popen([*command, f"--port={port}"], start_new_session=True) as process:
        try:
            until(lambda: is_listening(port))
            driver = Driver(f"http://127.0.0.1:{port}", options)
            yield driver
            driver.call("", method="DELETE")
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def test_lesson_04(driver, host):
    driver.call("url", {"url": f"{host.url}04_thresholds.html"})
    driver.type("input[type=range]", HOME)
    driver.expect('.metricslab-explorer [data-cell="tp"]', "8")
    box, editor = "input[type=text]", ".cm-content"
    table = "return ml.confusion_matrix(y, ml.predict(s, t)).table"
    for name, target, text, words in [
        ("warm_up_recall", box, "7/9", "which is precision"),
        ("warm_up_recall", box, "0.35", "Correct"),
        ("flagged_at_threshold", box, "6", "Correct"),
        ("write_predict", editor, "predict = lambda v, t: [int(s >= t) for s in v]", "Correct"),
        ("court_threshold", box, "0.8", "Correct"),
        ("investigator_threshold", box, "0.3", "Correct"),
        ("precision_can_fall", editor, "answer = 0.66, 0.78", "Correct"),
        ("write_table_at", editor, f"def table_at(y, s, t):{ENTER}{table}", "Correct"),
    ]:
        check = ENTER if target == box else SHIFT + ENTER
        for keys in (f"{CONTROL}a", text, check):
            driver.type(f"#exercise-{name} {target}", keys)
        driver.expect(f"#exercise-{name} .metricslab-verdict", words)
    choice = "#exercise-raising_the_threshold"
    for target in (
        "[name='0'][value='never rises']",
        "[name='1'][value='never rises']",
        "[type=submit]",
    ):
        driver.on(f"{choice} {target}", "click", {})
    driver.expect("#contents [aria-current=page] .tally", "✓")
    driver.expect("main", "This uses your table_at().")
    driver.call("refresh", {})
    driver.expect(f"{choice} .metricslab-verdict", "Correct")
    driver.expect('.metricslab-explorer [data-cell="tp"]', "8")

    driver.expect("footer", "works with no network")
    host.stop()
    driver.call("url", {"url": f"{host.url}06_base_rates.html"})
    driver.expect("#python", "Ready offline")
    driver.type(f".exercise {box}", f"50/60 + 1/60{ENTER}")
    driver.expect(".exercise .metricslab-verdict", "Correct")
