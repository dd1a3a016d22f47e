"""Sound through a real PulseAudio server, and storage across a crash."""
import json
import shutil
import struct
import subprocess

from support import PLAYER, ROOT, X11Test

SCRIPT = """export default class { onStart({ ui, storage }) {
  console.log(`run ${storage.get("clicks") ?? 0}`);
  ui.onClick("Go", () => {
    storage.set("clicks", (storage.get("clicks") ?? 0) + 1);
    console.log("clicked");
  });
} }"""
SCENE = {"uiSounds": [{"id": "chime", "src": "chime.wav"}], "entities": [{"name": "Go", "components": {
    "UINode": {"kind": "button"}, "UINavigation": {"autofocus": True}, "UISound": {"click": "chime"}, "Script": {"src": "game.js"}}}]}


class SoundAndStorage(X11Test):
    def play(self):
        (self.folder / "scene.json").write_text(json.dumps(SCENE))
        (self.folder / "game.js").write_text(SCRIPT)
        shutil.copy(ROOT / "assets/demo/sounds/chime.wav", self.folder)
        player = self.start(PLAYER, "play")
        self.focus_window("Hudlight")
        self.wait_for_log("run ")
        return player

    def test_a_click_is_heard(self):
        modules = ["-L", "module-null-sink sink_name=speaker", "-L", "module-native-protocol-unix auth-anonymous=1"]
        self.start("pulseaudio", "-n", "--exit-idle-time=-1", *modules, stderr=subprocess.DEVNULL)
        self.wait_until("the server listens", (self.folder / "pulse/native").exists)
        recording = self.folder / "recording"
        self.start("parec", "-d", "speaker.monitor", "--format=s16le", "--latency-msec=20", stdout=self.enterContext(recording.open("wb")))

        def peak():
            data = recording.read_bytes()
            return max((abs(sample) for sample, in struct.iter_unpack("<h", data[:len(data) // 2 * 2])), default=0)

        # A sink that was idle has already made two seconds of silence, and its monitor misses what is played over that.
        self.wait_until("it records", lambda: recording.stat().st_size > 0)
        self.play()
        self.assertEqual(peak(), 0)
        self.xdotool("key Return")
        self.wait_until("it is heard", lambda: peak() > 5000)

    def test_with_no_server_it_is_quiet_and_storage_outlasts_a_crash(self):
        player = self.play()
        self.xdotool("key Return key Return")
        self.wait_until("it is stored", lambda: any('"clicks":2' in it.read_text() for it in self.folder.glob("hudlight/*.json")))
        player.kill()
        player.wait()
        self.play()
        self.wait_for_log("run 2")
        self.assertEqual(self.log(), "run 0\nclicked\nclicked\nrun 2\n")

    def test_a_damaged_file_is_set_aside(self):
        player = self.play()
        self.xdotool("key Return")
        stored = self.wait_until("it is stored", lambda: list(self.folder.glob("hudlight/*.json")))[0]
        player.kill()
        player.wait()
        stored.write_text("{")
        self.play()
        self.wait_for_log("It is kept as")
        self.assertEqual(stored.with_suffix(".json.bak").read_text(), "{")
