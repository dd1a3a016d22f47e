"""Runs programs on a virtual display, and watches what they draw and log."""
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCENE = str(ROOT / "tests/systems/game/scene.json")
# The `hudlight` command, and a runtime for it to export.
PLAYER, RUNTIME = os.environ["HUDLIGHT"], os.environ["HUDLIGHT_RUNTIME"]
RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
WIDTH, HEIGHT = 1440, 900


class SystemTest(unittest.TestCase):
    """Each test has a folder and an environment of its own, and its processes end with it."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.env = {key: value for key, value in os.environ.items() if not any(word in key for word in ["DISPLAY", "DBUS", "PULSE"])}
        self.env |= {name: str(self.folder) for name in ["XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]} | {"LC_ALL": "C.UTF-8"}
        self.log_file = self.folder / "log"
        self.log_file.touch()

    def start(self, *command, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": self.enterContext(self.log_file.open("a")), **options}
        process = self.enterContext(subprocess.Popen(command, env=self.env, cwd=self.folder, **options))
        self.addCleanup(process.terminate)
        return process

    def serve(self, *command):
        """Starts a server, and returns the address that it prints."""
        return self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True).stdout.readline().strip()

    def run_to_end(self, *command, check=True):
        done = subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, timeout=300, check=False)
        self.assertTrue(done.returncode == 0 or not check, f"{command}: {done.stderr.decode()}")
        return done.stdout

    def log(self):
        return self.log_file.read_text(errors="replace")

    def wait_until(self, what, is_so, seconds=60):
        deadline = time.monotonic() + seconds
        while not (outcome := is_so()):
            self.assertLess(time.monotonic(), deadline, f"waited in vain until {what}\n{self.log()}")
            time.sleep(0.1)
        return outcome

    def wait_for_log(self, text, seconds=60):
        self.wait_until(f"{text!r} is logged", lambda: text in self.log(), seconds)

    def wait_for_pixel(self, x, y, color):
        self.wait_until(f"{x}, {y} is {color}", lambda: self.pixel(x, y) == color)

    def start_hangul_input_method(self):
        profile = "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=hangul\n[Groups/0/Items/0]\nName=keyboard-us\n" \
                  "[Groups/0/Items/1]\nName=hangul\n[GroupOrder]\n0=Default\n"
        (self.folder / "fcitx5/conf").mkdir(parents=True)
        (self.folder / "fcitx5/profile").write_text(profile)
        (self.folder / "fcitx5/config").write_text("[Behavior]\nActiveByDefault=True\n")
        (self.folder / "fcitx5/conf/xim.conf").write_text("UseOnTheSpot=True\n")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self.serve("dbus-daemon", "--session", "--print-address", "--nopidfile")
        self.env["XMODIFIERS"] = "@im=fcitx"
        self.start("fcitx5")
        self.wait_for_log("Loaded addon hangul")


class X11Test(SystemTest):
    def setUp(self):
        super().setUp()
        options = f"-displayfd 1 -noreset -nolisten tcp -screen 0 {WIDTH}x{HEIGHT}x24 -fbdir ."
        self.env |= {"DISPLAY": ":" + self.serve("Xvfb", *options.split()), "WINIT_X11_SCALE_FACTOR": "1"}

    def xdotool(self, words):
        self.run_to_end("xdotool", *words.split())

    def focus_window(self, title):
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        window = self.wait_until("the window opens", lambda: self.run_to_end(*search, check=False).split())[0].decode()
        self.xdotool(f"windowmove {window} 0 0 windowfocus {window}")
        return window

    def pixel(self, x, y):
        with (self.folder / "Xvfb_screen0").open("rb") as screen:
            screen.seek(4 * (y * WIDTH + x - WIDTH * HEIGHT), os.SEEK_END)
            return tuple(screen.read(3)[::-1])
