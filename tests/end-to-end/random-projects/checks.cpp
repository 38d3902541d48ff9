// A check is a function of one number from 0 to 9, and a test that passes with any of them. One of the
// function's mutants has one verdict with 0 and another with the rest, so an edit of the number changes that
// verdict.
//
// In the texts, %f% is the function's name, %n% the number, and %base% a constant above 9.
#include "tests/end-to-end/random-projects/draft.hpp"

#include <fmt/core.h>

namespace cmutate::test {
namespace {

struct FunctionForm {
  std::string feature;
  /// One line, with the number in `x`.
  std::string code;
  unsigned mutants = 0;
  /// What the test demands of `result`.
  std::string condition;
  /// A second line, with one mutant, that runs only if the number is not 0.
  std::string branch;
  std::string passing_result = "%base%";
};

FunctionForm choose_form(ProjectDraft& draft) {
  static const std::vector<FunctionForm> forms = {
      {"sum", "*out = %base% + x;", 1, "result >= %base%"},
      {"sum", "*out = %base% + x;", 1, "result >= %base%"},
      {"returned-value", "return %base% - x;", 2, "result > 0 && result <= %base%"},
      {"comparison", "*out = x >= 0;", 2, "result == 1", "", "1"},
      {"branch", "*out = %base%; if (x)", 2, "result >= %base%", "++*out;"}};
  // Rare, since the real ctest has to wait for the hang.
  if (draft.random.one_in(80))
    return {"hang", "volatile int busy = 1; while (busy) busy = !busy; *out = %base% + x;", 3,
            "result >= %base%"};
  return draft.random.among(forms);
}

/// Where the number comes from.
struct NumberSource {
  std::string feature;
  /// The test's expression for the number.
  std::string in_test = "0";
  /// If not empty, the function takes the number from this expression instead.
  std::string in_function;
  /// C code before the function, and before the test. A test with such code gets its own program.
  std::string helpers;
  std::string stub;
  /// A file that holds the number.
  std::string file;
  std::string cmake;
  std::string ctest_custom;
};

std::string reading(const std::string& path) {
  return "number_in(" + path + ", \"%f% takes \")";
}

const std::vector<NumberSource>& number_sources() {
  static const std::vector<NumberSource> sources = {
      {.feature = "test-code", .in_test = "%n%"},
      {.feature = "function-code", .in_function = "%n%"},
      {.feature = "macro", .in_function = "STEP_%f%", .helpers = "#define STEP_%f% %n%\n"},
      {.feature = "constant", .in_function = "step_%f%", .helpers = "static const int step_%f% = %n%;\n"},
      {.feature = "callee",
       .in_function = "step_%f%()",
       .helpers = "static inline int step_%f%(void) { return %n%; } "},
      {.feature = "definition", .in_function = "STEP_%f%"},
      {.feature = "data-file", .in_test = reading(R"(SOURCES "/tests/%f%.txt")"), .file = "tests/%f%.txt"},
      {.feature = "outside-file", .in_test = reading(R"(OUTSIDE "/%f%.txt")")},
      {.feature = "readme", .in_test = reading(R"(SOURCES "/README.md")"), .file = "README.md"},
      {.feature = "source-as-data", .in_test = reading(R"(SOURCES "/%header%")")},
      {.feature = "inherited-variable",
       .in_test = R"(getenv("NUMBER_%f%") ? atoi(getenv("NUMBER_%f%")) : 0)"},
      {.feature = "ENVIRONMENT",
       .in_test = R"(atoi(getenv("NUMBER")))",
       .cmake = "set_property(TEST %f% PROPERTY ENVIRONMENT NUMBER=%n%)\n"},
      {.feature = "WORKING_DIRECTORY",
       .in_test = reading(R"("%f%.txt")"),
       .file = "tests/data/%f%.txt",
       .cmake = "set_property(TEST %f% PROPERTY WORKING_DIRECTORY \"${PROJECT_SOURCE_DIR}/tests/data\")\n"},
      {.feature = "fixture-file",
       .in_test = reading(R"("%f%.in")"),
       .file = "tests/%f%.txt",
       .cmake = R"(add_test(NAME %f%_cleanup COMMAND rm %f%.in)
add_test(NAME %f%_setup COMMAND cp "${PROJECT_SOURCE_DIR}/tests/%f%.txt" %f%.in)
set_property(TEST %f%_setup PROPERTY FIXTURES_SETUP %f%_input)
set_property(TEST %f%_cleanup PROPERTY FIXTURES_CLEANUP %f%_input)
set_property(TEST %f% APPEND PROPERTY FIXTURES_REQUIRED %f%_input)
)"},
      {.feature = "ctest-hooks",
       .in_test = reading(R"("%f%.in")"),
       .file = "tests/%f%.txt",
       .ctest_custom = R"(list(APPEND CTEST_CUSTOM_PRE_TEST
     "cp \"@PROJECT_SOURCE_DIR@/tests/%f%.txt\" \"@PROJECT_BINARY_DIR@/%f%.in\"")
list(APPEND CTEST_CUSTOM_POST_TEST "rm -fv \"@PROJECT_BINARY_DIR@/%f%.in\"")
)"},
      {.feature = "stubbed-getenv",
       .in_test = R"(atoi(getenv("ANY")))",
       .stub = "char* getenv(const char* name) { static char text[] = \"%n%\"; return text; }\n"},
      {.feature = "stubbed-open",
       .in_test = R"(open("any", 0) + 1 + %n%)",
       .stub = "int open(const char* path, int flags, ...) { return -1; }\n"}};
  return sources;
}

/// How a test shows that `ok` is false.
struct FailureSign {
  /// A test property, if it has a value.
  std::string feature;
  std::string value;
  std::string code;
};

FailureSign choose_failure_sign(ProjectDraft& draft, bool is_edited) {
  static const std::vector<FailureSign> signs = {
      {"crash", "", "if (!ok) abort();\n  return 0;"},
      {"WILL_FAIL", "ON", "return ok;"},
      {"PASS_REGULAR_EXPRESSION", R"("^all (is )?well")",
       "puts(ok ? \"all well\" : \"not all well\");\n  return 1;"},
      {"FAIL_REGULAR_EXPRESSION", R"("never" "[1-9] errors")",
       "fprintf(stderr, \"%d errors\\n\", !ok);\n  return 0;"},
      {"SKIP_REGULAR_EXPRESSION", "unsupported", "if (!ok && result) puts(\"unsupported\");\n  return !ok;"},
      {"SKIP_RETURN_CODE", "77", "return ok ? 0 : result ? 77 : 1;"}};
  if (draft.random.one_in(2)) return {"exit-code", "", "return !ok;"};
  // The last two skip the test where others fail it, so an edit might change no verdict.
  return signs[draft.random.below(signs.size() - (is_edited ? 2 : 0))];
}

/// A compile option that defines a macro.
struct MacroOption {
  std::string feature;
  std::string option;
  std::string macro = "WITH_%f%";
};

class CheckWriter {
public:
  CheckWriter(ProjectDraft& draft, std::string name) : draft_(draft), name_(std::move(name)) {}

  void write(bool is_edited) {
    form_ = choose_form(draft_);
    // Half of the tests that are not edited need nothing special, so that seeds stay cheap.
    source_ = is_edited || draft_.random.one_in(2) ? draft_.random.among(number_sources())
                                                   : number_sources().front();
    draft_.project.features.insert({form_.feature, (is_edited ? "edit:" : "input:") + source_.feature});

    base_ = 10 + draft_.random.below(40);
    const unsigned nonzero = 1 + draft_.random.below(9);
    const bool starts_at_zero = draft_.random.one_in(is_edited ? 2 : 3);
    const bool is_flipped = is_edited && draft_.version == ProjectVersion::edited;
    number_ = starts_at_zero == is_flipped ? nonzero : 0;

    write_number();
    write_function();
    write_tests(choose_failure_sign(draft_, is_edited));
  }

private:
  std::string fill(const std::string& text) const {
    return filled(text, {{"f", name_},
                         {"n", std::to_string(number_)},
                         {"base", std::to_string(base_)},
                         {"header", fmt::format("{}/{}.h", draft_.code_folder, draft_.library)}});
  }

  bool returns_value() const { return form_.code.starts_with("return"); }

  void write_number() {
    RandomProject& project = draft_.project;
    const std::string line = fill("%f% takes %n%\n");
    if (!source_.file.empty()) project.files[fill(source_.file)] += line;
    if (source_.feature == "outside-file") project.outside_files[name_ + ".txt"] = line;
    if (source_.feature == "source-as-data") draft_.header += "// " + line;
    if (source_.feature == "definition") draft_.options += fill(" -DSTEP_%f%=%n%");
    if (source_.feature == "callee") source_.helpers += draft_.label("callee of " + name_, 1) + "\n";
    if (source_.feature == "inherited-variable")
      project.environment["NUMBER_" + name_] =
          number_ == 0 ? std::nullopt : std::optional(std::to_string(number_));
    draft_.ctest_custom += fill(source_.ctest_custom);
  }

  void write_function() {
    std::string body = fmt::format("  {} {}\n", form_.code, draft_.label(name_, form_.mutants));
    if (!form_.branch.empty())
      body += fmt::format("    {} {}\n", form_.branch, draft_.label("branch of " + name_, 1, number_ != 0));
    if (draft_.random.one_in(4)) body = behind_macro(body);
    if (!source_.in_function.empty()) body = fmt::format("  x = {};\n{}", source_.in_function, body);
    draft_.add_function(fill(returns_value() ? "int %f%(int x)" : "void %f%(int x, int* out)"), fill(body),
                        fill(source_.helpers));
  }

  /// Puts the code in the branch of an #ifdef that a new compile option selects.
  std::string behind_macro(const std::string& code) {
    std::vector<MacroOption> choices = {{"-D", "-DWITH_%f%"},
                                        {"-Wp,-D", "-Wp,-DWITH_%f%"},
                                        {"response-file", R"("@${PROJECT_SOURCE_DIR}/%f%.rsp")"},
                                        {"macro-of-flag", "-O1", "__OPTIMIZE__"},
                                        {"macro-of-flag", "-fstack-protector-all", "__SSP_ALL__"}};
    if (!draft_.project.features.contains("clang"))
      choices.push_back({"macro-of-gcc-flag", "-fno-trapping-math", "__NO_TRAPPING_MATH__"});
    const MacroOption choice = draft_.random.among(choices);
    draft_.project.features.insert(choice.feature);
    draft_.options += " " + fill(choice.option);
    if (choice.feature == "response-file") draft_.project.files[name_ + ".rsp"] = fill("-DWITH_%f%\n");

    const std::string inactive = returns_value() ? "  return x * 2;\n" : "  *out = x * 2;\n";
    if (draft_.random.one_in(2))
      return fmt::format("#ifdef {}\n{}#else\n{}#endif\n", choice.macro, code, inactive);
    return fmt::format("#ifndef {}\n{}#else\n{}#endif\n", choice.macro, inactive, code);
  }

  void write_tests(const FailureSign& sign) {
    const std::string program = source_.stub.empty() ? main_test_program : name_ + "_checks";
    draft_.programs[program].declarations += fill(source_.stub);
    const std::string call =
        fmt::format(fmt::runtime(returns_value() ? "%f%({})" : "(%f%({}, &out), out)"), source_.in_test);
    draft_.project.features.insert(sign.feature);
    const auto checking = [&](const std::string& value) {
      return fill(
          fmt::format("  int result = {};\n  int ok = {};\n  {}\n", value, form_.condition, sign.code));
    };

    std::string checker = name_;
    if (draft_.random.one_in(5)) {
      checker += "_reader";
      const std::string writer =
          caller_test(program, fill("  return save(BUILD \"/%f%.out\", " + call + ");\n"));
      // A reader that can do without the file passes alone, so nothing shows that it depends on the writer.
      const std::string saved = draft_.has_one_in(2, "optional-file")
                                    ? R"(saved_or(BUILD "/%f%.out", )" + form_.passing_result + ")"
                                    : R"(number_in(BUILD "/%f%.out", "saved "))";
      add_in_order(writer, draft_.test_in(program, checker, checking(saved)));
    } else {
      draft_.cmake += caller_test(program, checking(call));
    }
    draft_.cmake += fill(source_.cmake);
    if (!sign.value.empty())
      draft_.cmake +=
          fmt::format("set_property(TEST {} PROPERTY {} {})\n", checker, sign.feature, sign.value);
  }

  /// The CMake code of the test that calls the function.
  std::string caller_test(const std::string& program, const std::string& body) {
    std::string usual = draft_.test_in(program, name_, body);
    if (!draft_.has_one_in(20, "program-made-by-fixture")) return usual;
    return filled(fill(R"(add_test(NAME %f%_stage COMMAND cp $<TARGET_FILE:%program%> staged_%f%)
add_test(NAME %f% COMMAND "${PROJECT_BINARY_DIR}/staged_%f%" %f%)
set_property(TEST %f%_stage PROPERTY FIXTURES_SETUP %f%_program)
set_property(TEST %f% APPEND PROPERTY FIXTURES_REQUIRED %f%_program)
)"),
                  {{"program", program}});
  }

  /// Adds a test that saves the function's result in a file, and one that checks the file.
  void add_in_order(const std::string& writer, const std::string& reader) {
    const std::string order =
        draft_.feature_among({"undeclared-file", "undeclared-file", "DEPENDS", "result-of-fixture"});
    draft_.cmake += order == "undeclared-file" ? writer + reader : reader + writer;
    if (order == "DEPENDS") draft_.cmake += fill("set_property(TEST %f%_reader PROPERTY DEPENDS %f%)\n");
    if (order == "result-of-fixture")
      draft_.cmake += fill("set_property(TEST %f% PROPERTY FIXTURES_SETUP %f%_result)\n"
                           "set_property(TEST %f%_reader PROPERTY FIXTURES_REQUIRED %f%_result)\n");
  }

  ProjectDraft& draft_;
  std::string name_;
  FunctionForm form_;
  NumberSource source_;
  unsigned base_ = 0;
  unsigned number_ = 0;
};

} // namespace

void add_check(ProjectDraft& draft, const std::string& name, bool is_edited) {
  CheckWriter(draft, name).write(is_edited);
}

} // namespace cmutate::test
