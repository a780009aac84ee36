"""Real JupyterLab, started by our own command and driven in headless Chromium."""

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import nbformat
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
BROWSER = next(filter(None, map(shutil.which, BROWSERS)), None)
NO_GPU = ["--disable-gpu"]
SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]


@contextlib.contextmanager
def server(command, folder, python=sys.executable):
    """Run ``dynamics-course COMMAND`` with a home of its own. Yield its address and token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    private = {f"JUPYTER_{k}_DIR": str(folder / k.lower()) for k in ("CONFIG", "RUNTIME")}
    words = [command, "mes leçons", "--no-browser", "--allow-root", "--port", str(port)]
    address = f"http://127.0.0.1:{port}"
    with open(folder / "server.log", "wb") as log:
        process = subprocess.Popen(
            [python, "-m", "course_tools.cli", *words, "--expose-app-in-browser"],
            cwd=folder,
            env=os.environ | private | {"JUPYTER_TOKEN": token},
            stdout=log,
            stderr=log,
        )
    try:
        for _ in range(600):
            assert process.poll() is None, (folder / "server.log").read_text(errors="replace")
            with contextlib.suppress(OSError), urllib.request.urlopen(f"{address}/api", timeout=5):
                break
            time.sleep(0.1)
        yield address, token
    finally:
        process.terminate()
        process.wait(60)


@contextlib.contextmanager
def browser_page(flags=NO_GPU, size=(1280, 900)):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=flags)
        page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        page.set_default_timeout(120_000)
        yield page
        browser.close()


class Lab:
    def __init__(self, page, address, token, folder):
        self.page, self.address, self.folder = page, address, folder
        self.requests, self.sent = [], []
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda ws: ws.on("framesent", lambda frame: self.sent.append(frame)))
        page.goto(f"{address}/?token={token}")
        self.wait_for_kernel()

    def command(self, name, **args):
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, args]
        )

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                ?.kernelDisplayStatus === 'idle'"""
        )

    def open(self, name):
        self.save_and_close()
        self.command("docmanager:open", path=f"notebooks/{name}")
        self.page.wait_for_function(
            "name => jupyterapp.shell.currentWidget?.context?.path.endsWith(name)", arg=name
        )
        self.wait_for_kernel()

    def open_cells(self, *sources):
        """Make a notebook of these cells, and run it."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        name = f"{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.folder / "notebooks" / name)
        self.open(name)
        self.run_all()

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()

    def save_and_close(self):
        self.command("docmanager:save")
        self.page.evaluate(
            """async () => { const panel = jupyterapp.shell.currentWidget;
                await panel.sessionContext.shutdown(); panel.dispose() }"""
        )

    def find(self, selector):
        return self.page.locator(f".jp-NotebookPanel {selector}")

    def views(self):
        """Each explorer or player on the page."""
        return self.find(".jp-OutputArea-output > .widget-vbox").all()

    def requests_elsewhere(self):
        return [
            url for url in self.requests if not url.startswith((self.address, "blob:", "data:"))
        ]


@contextlib.contextmanager
def lab(command, folder, flags=NO_GPU, size=(1280, 900), python=sys.executable):
    with server(command, folder, python) as (address, token), browser_page(flags, size) as page:
        yield Lab(page, address, token, folder / "mes leçons")
