"""An Xbox 360 pad, which umockdev plays to the player as the kernel would."""
import struct

from support import PLAYER, SCENE, X11Test

NODE = "/dev/input/event7"
KEY, ABS = 1, 3
A, B, X, Y, BUMPER = 0x130, 0x131, 0x133, 0x134, 0x136
STICK_Y, HAT_Y = 0x01, 0x11
RANGES = {0x00: (-32768, 32767), STICK_Y: (-32768, 32767), 0x02: (0, 255), 0x05: (0, 255), 0x10: (-1, 1), HAT_Y: (-1, 1)}


def bits(numbers, size):
    return sum(1 << number for number in numbers).to_bytes(size, "little")


def ioctls():
    """umockdev's record of the answers that the xpad driver gives."""
    answers = [("EVIOCGVERSION", struct.pack("I", 0x10001)), ("EVIOCGID", struct.pack("4H", 3, 0x045E, 0x028E, 0x0114)),
               ("EVIOCGNAME", b"Microsoft X-Box 360 pad".ljust(256, b"\0")), ("EVIOCGPROP", bits([], 4)),
               ("EVIOCGBIT(0)", bits([0, KEY, ABS], 4)), ("EVIOCGBIT(1)", bits([A, B, X, Y, BUMPER], 96)),
               ("EVIOCGBIT(3)", bits(RANGES, 8)), ("EVIOCGKEY", bits([], 96))]
    answers += [(f"EVIOCGABS({axis})", struct.pack("6i", 0, *ends, 0, 0, 0)) for axis, ends in RANGES.items()]
    return f"@DEV {NODE}\n" + "".join(f"{name} 0 {data.hex().upper()}\n" for name, data in answers)


def events(steps):
    """Each step is held for a tenth of a second. The first waits until the window has focus."""
    lines = ["E: 0.000000 0000 0000 0"]
    for index, (kind, code, value) in enumerate(steps):
        for time, state in [(8 + index / 2, value), (8.1 + index / 2, 0)]:
            lines += [f"E: {time:.6f} {kind:04x} {code:04x} {state}", f"E: {time:.6f} 0000 0000 0"]
    return "\n".join(lines) + "\n"


class Gamepad(X11Test):
    def test_buttons_the_d_pad_and_the_stick_work_the_ui(self):
        device = f"P: /devices/virtual/input/input7/event7\nN: input/event7\nE: DEVNAME={NODE}\nE: SUBSYSTEM=input\nA: dev=13:71\n"
        steps = [(KEY, A, 1), (ABS, HAT_Y, 1), (KEY, A, 1), (KEY, Y, 1), (ABS, STICK_Y, -30000), (KEY, A, 1)]
        for name, text in [("device", device), ("ioctls", ioctls()), ("events", events(steps))]:
            (self.folder / name).write_text(text)
        self.start("umockdev-run", "-d", "device", "-i", f"{NODE}=ioctls", "-e", f"{NODE}=events", "--", PLAYER, "play", SCENE)
        self.focus_window("Hudlight")
        self.wait_for_log("clicked Go\nclicked Next\ncontext menu\nclicked Go\n", seconds=30)
