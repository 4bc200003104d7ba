"""A wrongly declared field is a compile error that says what is wrong."""

import os
import re

from commands import attempt, run
from programs import ROOT

SCHEMA = """
@0xa8c1d4e7f0b36952;
enum Mood { calm @0; }
struct Wire {
  count @0 :Int16;
  weight @1 :Float32;
  mood @2 :Mood;
  title @3 :Text;
  spot :group { x @4 :Float32; y @5 :Float32; }
}
"""

# Each declaration, and a part of the error that it must cause.
MISTAKES = {
    "int, a, Cuont": "getCuont",
    "float, a, Count": "needs the rule quantised()",
    "bool, a, Count": "a bool member needs a Bool field",
    "float, a, Weight, quantised(10)": "a quantised member needs an integer field",
    "int, a, Mood": "such as in_range(first, last)",
    "int, a, Title": "needs a field that is a number",
    "int, a, Count, max_length(1)": "this rule does not apply to a member of this type",
    "int, a, Count, max_items(1)": "max_items() needs a std::vector member",
    "int, a, Count, 5": "a rule must come from tickwire/fields.hpp",
    "std::string, a, Count": "a std::string needs a Text field",
    "std::vector<int>, a, Count": "needs a List or Data field",
    "Disc, a, Spot": "more members than x, y, z and w",
    "int*, a, Count": "a member must be a number",
}


def test_each_mistake_in_a_declared_field_is_named(tmp_path):
    (tmp_path / "wire.capnp").write_text(SCHEMA)
    run("capnp", "compile", "-oc++", "wire.capnp", cwd=tmp_path)
    flags = run("pkg-config", "--cflags", "capnp").split()

    def errors(declarations):
        source = """
            #include <tickwire/fields.hpp>
            #include "wire.capnp.h"
            using namespace tickwire;
            struct Disc { float x, y, radius; };
        """
        for i, declaration in enumerate(declarations):
            source += f"""
                struct S{i} {{ TICKWIRE_SCHEMA(S{i}, Wire); TICKWIRE_FIELD({declaration}); }};
                void read{i}() {{ S{i}::read({{}}); }}
            """
        (tmp_path / "game.cpp").write_text(source)
        compiler = os.environ.get("CXX", "c++")
        options = ["-std=c++20", "-fsyntax-only", f"-I{ROOT}/net/include", *flags]
        options += ["-include", ROOT / "cmake/capnp_before_1_0.hpp"]
        options += ["-ferror-limit=0"] if "clang" in run(compiler, "--version") else []
        output = attempt(compiler, *options, tmp_path / "game.cpp").stdout
        return "\n".join(re.findall(r"error: .*", output))

    assert errors(["int, a, Count"]) == ""
    found = errors(MISTAKES)
    assert [text for text in MISTAKES.values() if text not in found] == []
