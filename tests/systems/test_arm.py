"""The command for 64-bit Arm, under qemu."""
import json
import os

from support import PLAYER, ROOT, SystemTest


class Arm(SystemTest):
    def test_every_conformance_case_has_the_same_layout_to_the_last_digit(self):
        suite = ROOT / "tests/conformance"
        cases = json.loads((suite / "cases.json").read_text())
        self.assertGreaterEqual(len(cases), 101)
        for case in cases:
            with self.subTest(case["name"]):
                arguments = ["layout", suite / case["scene"], *case["args"], *(f"--hit={x},{y}" for x, y in case.get("hits", []))]
                on_arm = self.run_to_end("qemu-aarch64", os.environ["HUDLIGHT_ARM"], *arguments)
                self.assertEqual(on_arm.decode(), self.run_to_end(PLAYER, *arguments).decode())
