"""A real input method, under Xvfb."""
from support import PLAYER, RED, SCENE, X11Test


class InputMethod(X11Test):
    def test_hangul_is_composed_and_a_click_commits_it_once(self):
        self.start_hangul_input_method()
        self.start(PLAYER, "play", SCENE)
        self.focus_window("Hudlight")
        self.wait_for_pixel(50, 50, RED)
        self.xdotool("mousemove 200 125 click 1 sleep 1 type --delay 200 gks")
        self.wait_for_log('composing "한"')
        self.xdotool("mousemove 300 125 mousedown 1 sleep 0.3 mouseup 1")
        self.wait_for_log('Field "한"')
        # winit drops the preedit of a syllable that follows another with no pause, so only its commit can be seen.
        self.xdotool("sleep 1 type --delay 200 rmfdk1")
        self.wait_for_log('Field "한글아1"')
