"""The player and the editor under sway, at a fractional scale."""
import json
import shutil
import socket
import struct
import time
from pathlib import Path

from support import BLACK, BLUE, GREEN, PLAYER, RED, RUNTIME, SCENE, SystemTest

WIDTH, HEIGHT, SCALE = 1800, 1200, 1.5


class VirtualPointer:
    """A headless seat has no pointer unless a client keeps one alive. This speaks just enough of the wire format to do that."""

    DISPLAY, REGISTRY, MANAGER, POINTER = 1, 2, 3, 4

    def __init__(self, connection):
        self.connection = connection
        self.send(self.DISPLAY, 1, self.REGISTRY)
        interface, received = b"zwlr_virtual_pointer_manager_v1\0", b""
        while interface not in received:
            received += connection.recv(4096)
        # A `global` event has its name and the string's length just before the string.
        name = struct.unpack_from("I", received, received.index(interface) - 8)[0]
        self.send(self.REGISTRY, 0, name, len(interface), *struct.unpack("8I", interface), 1, self.MANAGER)
        self.send(self.MANAGER, 0, 0, self.POINTER)

    def send(self, target, opcode, *words):
        self.connection.sendall(struct.pack(f"{2 + len(words)}I", target, (8 + 4 * len(words)) << 16 | opcode, *words))

    def click(self, x, y):
        """At CSS px."""
        motion_absolute, button, frame, left = 1, 2, 4, 0x110
        move = (motion_absolute, 0, int(x * SCALE), int(y * SCALE), WIDTH, HEIGHT)
        for request in [move, (button, 0, left, 1), (button, 0, left, 0)]:
            self.send(self.POINTER, *request)
            self.send(self.POINTER, frame)
            time.sleep(0.2)


class Wayland(SystemTest):
    def setUp(self):
        super().setUp()
        config = f"xwayland disable\ndefault_border none\noutput * mode {WIDTH}x{HEIGHT} scale {SCALE}\n"
        (self.folder / "sway.conf").write_text(config)
        self.env |= {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        self.start("sway", "--config", "sway.conf")
        control = self.wait_until("sway starts", lambda: list(self.folder.glob("sway-ipc.*")))[0]
        self.env |= {"WAYLAND_DISPLAY": "wayland-1", "SWAYSOCK": str(control)}
        connection = self.enterContext(socket.socket(socket.AF_UNIX))
        connection.connect(str(self.folder / "wayland-1"))
        self.pointer = VirtualPointer(connection)
        # winit drops its input method when the seat loses a capability, so one keyboard stays for the whole test.
        self.start("wtype", "-s", "3600000")

    def pixel(self, x, y):
        return tuple(self.run_to_end("grim", "-t", "ppm", "-")[3 * (y * WIDTH + x - WIDTH * HEIGHT):][:3])

    def keys(self, words):
        self.run_to_end("wtype", "-s", "300", *words.split(), "-s", "200")

    def windows(self):
        def below(node):
            return [node] * ("app_id" in node) + [window for child in node["nodes"] for window in below(child)]
        return below(json.loads(self.run_to_end("swaymsg", "-t", "get_tree")))

    def test_an_export_has_its_id_and_is_drawn_on_whole_device_pixels(self):
        self.run_to_end(PLAYER, "export", "desktop", SCENE, "-o", "out", "--runtime", RUNTIME)
        self.start(self.folder / "out/comet-co")
        self.wait_for_pixel(WIDTH - 30, HEIGHT - 30, GREEN)
        self.assertEqual([self.pixel(x, 75) for x in [149, 150]], [RED, BLACK])
        self.assertEqual([window["app_id"] for window in self.windows()], ["com.example.comet"])
        self.pointer.click(170, 20)
        self.wait_for_pixel(75, 75, BLUE)

        self.run_to_end("swaymsg", "output * scale 1.25")
        self.wait_until("the scale changes", lambda: [self.pixel(x, 60) for x in [124, 125]] == [BLUE, BLACK])

    def test_a_field_shares_the_clipboard(self):
        self.start(PLAYER, "play", SCENE)
        self.wait_for_pixel(75, 75, RED)
        self.start("wl-copy", "--foreground", "thére")
        self.pointer.click(200, 125)
        self.keys("Hi -M ctrl v a c -m ctrl")
        self.wait_for_log('Field "Hithére"')
        self.wait_until("it is copied", lambda: self.run_to_end("wl-paste", "-n", check=False).decode() == "Hithére")

    def test_hangul_is_composed_and_a_click_commits_it_once(self):
        self.start_hangul_input_method()
        self.start(PLAYER, "play", SCENE)
        self.wait_for_pixel(75, 75, RED)
        self.pointer.click(200, 125)
        self.keys("-d 200 gksrmf")
        self.wait_for_log('Field "한"')
        self.wait_for_log('composing "글"')
        self.pointer.click(300, 125)
        self.wait_for_log('Field "한글"')
        self.keys("-d 200 dk1")
        self.wait_for_log('Field "한글아1"')

    def test_the_editor_copies_pastes_saves_and_closes(self):
        scene = shutil.copytree(Path(SCENE).parent, self.folder / "game") / "scene.json"
        editor = self.start(PLAYER, "edit", scene)
        self.wait_until("the editor opens", lambda: [window["app_id"] for window in self.windows()] == ["hudlight"])

        def first_red():
            screen = self.run_to_end("grim", "-t", "ppm", "-")[-3 * WIDTH * HEIGHT:]
            return screen.find(bytes(RED) * 20) // 3 + 1
        y, x = divmod(self.wait_until("the stage is drawn", first_red), WIDTH)
        self.pointer.click(x / SCALE + 10, y / SCALE + 10)
        self.keys("-M ctrl c -m ctrl")
        self.wait_until("it is copied", lambda: b'"Box"' in self.run_to_end("wl-paste", check=False))
        self.keys("-M ctrl v -s 500 s -m ctrl")
        self.wait_until("it is saved", lambda: scene.read_text().count('"red"') == 2)
        self.run_to_end("swaymsg", "kill")
        self.assertEqual(editor.wait(timeout=30), 0, self.log())
