"""The Windows build's window and exports, under Wine."""
import struct

from support import BLUE, PLAYER, RED, RUNTIME, SCENE, X11Test


class Windows(X11Test):
    def setUp(self):
        super().setUp()
        # Wine's server keeps to the display that it first saw.
        self.addCleanup(self.run_to_end, "wineserver", "--kill", check=False)

    def export(self, *arguments):
        self.run_to_end("wine", PLAYER, "export", "desktop", *arguments, "-o", "out", "--runtime", RUNTIME)
        return next(self.folder.glob("out/*.exe"))

    def click_and_type(self, title):
        self.focus_window(title)
        self.wait_for_pixel(50, 70, RED)
        # Wine draws a frame around the window, of which the game's corner is the first red pixel.
        left = next(x for x in range(50) if self.pixel(x, 70) == RED)
        top = next(y for y in range(70) if self.pixel(50, y) == RED)
        self.xdotool(f"mousemove {left + 170} {top + 20} sleep 0.5 click 1")
        self.wait_for_pixel(50, 70, BLUE)
        self.xdotool("key r")
        self.wait_for_log("caught RangeError")
        self.xdotool(f"mousemove {left + 200} {top + 125} click 1 sleep 0.5 key --delay 200 H i ctrl+a ctrl+c End ctrl+v")
        self.wait_for_log('Field "HiHi"')

    def test_the_player_plays_on_opengl(self):
        self.env["WGPU_BACKEND"] = "gl"
        self.start("wine", PLAYER, "play", SCENE)
        self.click_and_type("Hudlight")

    def test_an_export_has_an_icon_a_large_stack_and_no_console_and_plays(self):
        program = self.export(SCENE)
        image = program.read_bytes()
        header = struct.unpack_from("I", image, 0x3C)[0]
        subsystem, _, stack = struct.unpack_from("HHI", image, header + 0x5C)
        self.assertEqual((subsystem, stack), (2, 8 << 20))
        self.assertEqual(self.run_to_end("wrestool", "--list", "--type=3", program).count(b"\n"), 5)
        self.start("wine", program)
        self.click_and_type("Comet")

    def test_a_game_with_no_pack_shows_a_message_box(self):
        program = self.export(SCENE)
        (self.folder / "out/game.hudpack").unlink()
        self.start("wine", "explorer", program.relative_to(self.folder).as_posix().replace("/", "\\"))
        self.focus_window("The game has stopped")

    def test_the_self_test_passes(self):
        self.start("wine", self.export("--self-test"))
        self.wait_for_log("cases match Chromium", seconds=600)
        self.assertIn("self-test: PASSED", self.log())
