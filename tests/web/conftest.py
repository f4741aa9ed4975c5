import os
import random
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from wordtide.web.app import create_app
from wordtide.web.workbench import Workbench

from .browsers import ChromiumTab, FirefoxTab, Tab, start_firefox

PATIENCE = int(
    os.environ.get("WORDTIDE_TEST_PATIENCE", 180)
)  # seconds; a first run compiles the Numba kernels
QUIET_CHROMIUM = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]  # fmt: skip
FRAMES = ["は{}を見る", "の{}が増える", "が{}に変わる", "な{}の例がある", "や{}を使う", "に{}がある"]

expect.set_options(timeout=PATIENCE * 1000)
Tab.patience = PATIENCE


@dataclass
class Server:
    process: subprocess.Popen
    address: str
    folder: Path

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running(folder, *options, program=("-m", "wordtide")):
    """The real `wordtide serve`, on a free port unless the options name one."""
    log = folder.with_name("server.log")
    command = [sys.executable, *program, "serve", "--no-browser", "--port", "0", "--folder", folder]
    environment = {**os.environ, "WORDTIDE_CACHE": str(folder.with_name("cache"))}
    with log.open("wb") as stream:
        process = subprocess.Popen([*map(str, [*command, *options])], stderr=stream, env=environment)
    try:
        while not (found := re.search(r"http://\S+(?=/ )", log.read_text("utf-8"))):
            assert process.poll() is None, log.read_text("utf-8")
            time.sleep(0.05)
        yield Server(process, found[0], folder)
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in log.read_text("utf-8")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that store nothing."""
    with running(tmp_path_factory.mktemp("web") / "workbench") as shared:
        yield shared


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:
        yield lambda *options, **how: stack.enter_context(running(tmp_path / "workbench", *options, **how))


@pytest.fixture(scope="session")
def restartable():
    """As `running`, with `restart()`, which kills the server and starts another on its port."""

    @contextmanager
    def run(folder, *options):
        with ExitStack() as stack:
            server = stack.enter_context(running(folder, *options))

            def restart():
                server.kill()
                port = server.address.rpartition(":")[2]
                server.process = stack.enter_context(running(folder, *options, "--port", port)).process

            server.restart = restart
            yield server

    return run


@pytest.fixture(scope="session")
def installed():
    """installed(name, ...): the first of these programs on PATH. Only outside CI may all be absent."""

    def find(*names):
        if found := next(filter(None, map(shutil.which, names)), None):
            return found
        reason = f"This test needs {names[0]} on PATH; .ci/run shows how to install it."
        return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)

    return find


@pytest.fixture(scope="module")
def firefox(installed):
    with start_firefox(installed("firefox", "firefox-esr"), installed("geckodriver")) as driver:
        yield driver


@pytest.fixture(params=["chromium", "firefox"])
def any_tab(request):
    if request.param == "chromium":
        with closing(request.getfixturevalue("browser").new_context(locale="en")) as context:
            context.set_default_timeout(PATIENCE * 1000)
            faults = []
            context.on("weberror", lambda fault: faults.append(fault.error))
            yield ChromiumTab(context)
        assert not faults
    else:
        driver = request.getfixturevalue("firefox")
        yield FirefoxTab(driver)
        for handle in driver.window_handles[1:]:
            driver.switch_to.window(handle)
            driver.close()


@pytest.fixture(scope="module")
def browser(installed):
    program = installed("chromium", "chromium-browser")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@pytest.fixture
def visit(browser):
    """visit(server, path) opens a page, which may neither raise an error nor call another host."""
    faults = []
    with ExitStack() as stack:

        def opened(server, path="/", **settings):
            context = browser.new_context(base_url=server.address, **{"locale": "en", **settings})
            page = stack.enter_context(closing(context)).new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.on("pageerror", faults.append)
            page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
            page.on("request", lambda sent: server.address not in sent.url and faults.append(sent.url))
            page.goto(path)
            return page

        yield opened
    assert not faults


@pytest.fixture(scope="session")
def saved():
    """saved(page, name): the text of the file that the button or link of that name downloads."""

    def press(page, name):
        page.wait_for_load_state()  # a page that is still loading may drop a key
        with page.expect_download() as download:
            page.get_by_text(name, exact=True).press("Enter")
        return download.value.path().read_text("utf-8")

    return press


@pytest.fixture(scope="session")
def sentences():
    """sentences(word, n): that many sentences that use the word as a noun."""
    chance = random.Random(0)
    openings = ["昨日", "地域", "会議", "町", "最近", "学校", "政府", "現場", "朝", "今年"]
    closings = ["について考えた。", "という話だった。", "ことが分かる。", "と聞いている。", "らしい。"]
    return lambda word, count: [
        chance.choice(openings) + FRAMES[at % len(FRAMES)].format(word) + chance.choice(closings)
        for at in range(count)
    ]


@pytest.fixture
def bench(tmp_path):
    with closing(Workbench(tmp_path / "workbench", max_upload=1)) as opened:
        yield opened


@pytest.fixture
def api(bench):
    """The application in this process, without a socket."""
    with TestClient(create_app(bench), base_url="http://127.0.0.1:8765") as client:
        yield client


@pytest.fixture
def finished(api):
    def wait():
        deadline = time.monotonic() + PATIENCE
        while (job := api.get("/api/job").json())["state"] == "running" and time.monotonic() < deadline:
            time.sleep(0.05)
        return job

    return wait
