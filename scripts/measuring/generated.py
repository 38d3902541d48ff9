"""Generated projects of any size. They are C, which compiles quickly, but their cases are GoogleTest's."""

from dataclasses import dataclass
from pathlib import Path

FUNCTIONS_PER_FILE = 10
MUTANTS_PER_FILE = 100
FILES_PER_TEST_FILE = 10

TEST_HEADER = """\
void add_case(const char* suite, const char* name, const char* file, int line, void (*body)(void));
void expect_equal(int actual, int expected);

#define TEST(suite, name) \\
  static void suite##_##name(void); \\
  __attribute__((constructor)) static void add_##suite##_##name(void) { \\
    add_case(#suite, #name, __FILE__, __LINE__, suite##_##name); \\
  } \\
  static void suite##_##name(void)
"""

BRIDGE = """\
#include <gtest/gtest.h>

struct Case : testing::Test {
  explicit Case(void (*given)()) : body(given) {}
  void TestBody() override { body(); }
  void (*body)();
};

extern "C" void add_case(const char* suite, const char* name, const char* file, int line, void (*body)()) {
  testing::RegisterTest(suite, name, nullptr, nullptr, file, line, [=] { return new Case(body); });
}

extern "C" void expect_equal(int actual, int expected) { EXPECT_EQ(actual, expected); }
"""

# Every case runs this, as every test of a real project runs some of its core.
CORE = "int scaled(int value) { return value * 2; }\n"


@dataclass(frozen=True)
class Shape:
    mutants: int
    cases_per_program: int
    # Whether each case is a test of CTest's, rather than each program.
    discovered: bool

    @property
    def files(self) -> int:
        return self.mutants // MUTANTS_PER_FILE


def function_text(name: str, fee: int) -> str:
    """Of its ten mutants, its case kills seven, lets two survive, and does not reach one."""
    return f"""
int {name}(int count, int price) {{
  int total = scaled(count);
  if (count > 10) total -= {fee};
  if (price < 0) total = total / 2;
  return total;
}}
"""


def case_text(file: int, function: int) -> str:
    name, fee = f"price_{file}_{function}", function + 1
    return f"""
int {name}(int, int);
TEST(Part{file}, Price{function}) {{
  expect_equal({name}(2, 0), 4);
  expect_equal({name}(20, 3), {40 - fee});
}}
"""


def in_groups(count: int, size: int, first: int = 0) -> list[range]:
    return [range(start, min(start + size, first + count)) for start in range(first, first + count, size)]


def generate(shape: Shape, root: Path) -> None:
    texts = {"src/core.c": CORE, "tests/cases.h": TEST_HEADER, "tests/bridge.cpp": BRIDGE}
    for file in range(shape.files):
        functions = (function_text(f"price_{file}_{each}", each + 1) for each in range(FUNCTIONS_PER_FILE))
        texts[f"src/part_{file}.c"] = "int scaled(int value);\n" + "".join(functions)
    commands = [
        "cmake_minimum_required(VERSION 3.20)",
        "project(generated C CXX)",
        "find_package(GTest REQUIRED)",
        "include(GoogleTest)",
        "enable_testing()",
        f"add_library(prices {' '.join(name for name in texts if name.startswith('src/'))})",
        "add_library(bridge OBJECT tests/bridge.cpp)",
        "target_link_libraries(bridge GTest::gtest_main)",
    ]
    for number, files in enumerate(in_groups(shape.files, shape.cases_per_program // FUNCTIONS_PER_FILE)):
        program, sources = f"test_{number}", []
        for group in in_groups(len(files), FILES_PER_TEST_FILE, files.start):
            sources.append(f"tests/part_{group.start}_test.c")
            cases = (case_text(file, function) for file in group for function in range(FUNCTIONS_PER_FILE))
            texts[sources[-1]] = '#include "cases.h"\n' + "".join(cases)
        commands += [
            f"add_executable({program} {' '.join(sources)})",
            f"target_link_libraries({program} prices bridge)",
            (
                f"gtest_discover_tests({program} DISCOVERY_TIMEOUT 600)"
                if shape.discovered
                else f"add_test(NAME {program} COMMAND {program})"
            ),
        ]
    texts["CMakeLists.txt"] = "\n".join(commands) + "\n"
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
