"""The scripts that check the tree, on small trees with planted faults."""
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts/checks"))
import change  # noqa: E402
import layout  # noqa: E402
import tree  # noqa: E402

SOUND = {
    "models/include/weft/base/ids.hpp": "namespace weft {\n/// A number.\nstruct Id {};\n}\n",
    "models/include/weft/sim/run.hpp": "#include <weft/base/ids.hpp>\n",
    "models/src/sim/fast/lanes.hpp": "namespace weft::detail {\n}\n",
    "models/src/sim/measure/sums.hpp": '#include "sim/fast/lanes.hpp"\n',
    "models/src/sim/measure/run.cpp": '#include <weft/sim/run.hpp>\n#include "sim/measure/sums.hpp"\n',
    "tests/sim/measure/run_test.cpp": "",
    "tests/sim/other_test.cpp": "",
}


class Checks(unittest.TestCase):
    def tree_with(self, files):
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in {**SOUND, **files}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        return root

    def test_weft_and_a_sound_tree_have_no_fault(self):
        self.assertEqual(list(layout.faults(self.tree_with({}))), [])
        self.assertEqual(list(layout.faults(tree.ROOT)), [])

    def test_each_planted_fault_is_named(self):
        for name, text, fault in [
            ("models/src/base/x.cpp", "#include <weft/sim/run.hpp>\n", "a later part"),
            ("models/include/weft/sim/x.hpp", '#include "sim/fast/lanes.hpp"\n', "is installed"),
            ("models/src/sim/fast/x.cpp", '#include "sim/measure/sums.hpp"\n', "in a loop"),
            ("models/src/sim/x.hpp", "namespace weft {\n}\n", "weft::detail"),
            ("models/include/weft/sim/x.hpp", "\n\nclass Bare {};\n", "Bare has no doc comment"),
            ("cli/x.cpp", '#include "sim/fast/lanes.hpp"\n', "public interface"),
        ]:
            with self.subTest(fault):
                self.assertIn(fault, "\n".join(layout.faults(self.tree_with({name: text}))))

    def test_a_source_depends_on_headers_of_headers(self):
        root = self.tree_with({})
        names = {path.name for path in tree.closure(root / "models/src/sim/measure/run.cpp", root)}
        self.assertEqual(names, {"run.cpp", "run.hpp", "ids.hpp", "sums.hpp", "lanes.hpp"})

    def test_a_change_runs_the_tests_that_mirror_it(self):
        root = self.tree_with({})
        for name, tests in [("models/src/sim/measure/sums.hpp", {"run_test"}),
                            ("models/include/weft/sim/run.hpp", {"run_test"}),
                            ("models/src/sim/fast/lanes.hpp", {"run_test", "other_test"}),
                            ("LICENSE", set())]:
            self.assertEqual({path.stem for path in change.tests_of(Path(name), root)}, tests, name)


if __name__ == "__main__":
    unittest.main()
