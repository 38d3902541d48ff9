#include "engine/support/text.hpp"
#include "tests/end-to-end/write-tests/written.hpp"

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A strict C library of one source, with one test program.
void write_library(const ScratchProject& project, std::string_view header, std::string_view source,
                   std::string_view test, const std::string& flags, const std::string& libraries = {}) {
  project.write("CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.20)\nproject(lib C)\n"
                "add_compile_options(-Wall -Wextra -Wshadow -Wconversion -pedantic -Werror " +
                    flags + R"()
add_library(lib src/lib.c)
target_include_directories(lib PUBLIC src)
enable_testing()
add_executable(lib_test "my tests/lib_test.c")
target_link_libraries(lib_test lib )" +
                    libraries + ")\nadd_test(NAME lib COMMAND lib_test)\n");
  project.write("src/lib.h", header);
  project.write("src/lib.c", "#include \"lib.h\"\n" + std::string(source));
  project.write("my tests/lib_test.c", test);
  project.configure();
}

TEST(WriteTests, KillFourInFiveMutantsOfPureFunctions) {
  const ScratchProject project;
  const std::string test = std::string(byte_order_mark) + replace_all(R"(#include "lib.h"
#include <stdio.h>
static int failures; /* café */
#define CHECK(condition) (failures += !(condition))
int main(void) {
	CHECK(fee(100, 0) == 495);
	CHECK(count_words("one") == 1);
	printf("%d failures\n", failures);
	return failures;
})",
                                                                      "\n", "\r\n");
  write_library(project, R"(#include <stddef.h>
enum unit { BYTES, KIBIBYTES };
struct range { int low, high; };
long fee(long subtotal, int express);
int count_words(const char* text);
const char* quote_for(const char* keyword);
double mean(const int* values, size_t count);
int in_range(struct range range, int value);
int to_bytes(unsigned size, enum unit unit, unsigned long* bytes);
)",
                R"(#include <string.h>
long fee(long subtotal, int express) {
  if (express) return 1195;
  return subtotal >= 73519 ? 0 : 495;
}
int count_words(const char* text) {
  int words = 0, inside = 0;
  for (; *text != '\0'; ++text) {
    const int is_letter = *text != ' ' && *text != '\t';
    if (is_letter && !inside) ++words;
    inside = is_letter;
  }
  return words;
}
const char* quote_for(const char* keyword) { return strcmp(keyword, "tri\"graph") == 0 ? "?\?/ \\ {actual} */" : ""; }
double mean(const int* values, size_t count) {
  double sum = 0;
  size_t at;
  if (count == 0) return -1;
  for (at = 0; at < count; ++at) sum += values[at];
  return sum / (double)count;
}
int in_range(struct range range, int value) { return value >= range.low && value <= range.high; }
int to_bytes(unsigned size, enum unit unit, unsigned long* bytes) {
  if (bytes == NULL) return -1;
  *bytes = unit == KIBIBYTES ? size * 1024UL : size;
  return 0;
}
)",
                test, "-std=c89");
  const std::size_t alive = count_alive(mutate(project, {"--no-explain"}));
  ASSERT_GE(alive, 30U);

  const nlohmann::json answer = write_tests_of(project);
  EXPECT_EQ(project.read("my tests/lib_test.c"), test);
  EXPECT_LE(answer.at("tests").size(), answer.at("gaps").size());
  EXPECT_LE(count_alive(apply_and_run(project, answer)), alive / 5);
  const std::string patched = project.read("my tests/lib_test.c");
  EXPECT_THAT(patched, HasSubstr("\tCHECK(fee(73519, 0) == 0);\r\n"));
  EXPECT_THAT(patched, HasSubstr(R"(quote_for("tri\"graph"), "?\?/ \\ {actual} */")"));
  EXPECT_THAT(replace_all(patched, "\r\n", ""), Not(HasSubstr("\n")));
}

TEST(WriteTests, PinNothingThatVariesAndReportCrashesApart) {
  const ScratchProject project;
  write_library(project, R"(long age(long born);
unsigned long address(int offset);
int unset(int add);
int apply(int (*function)(int), int value);
int digit_name(unsigned digit);
int twice(int value);
int is_there(int add);
const char* built(int when);
)",
                R"(#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int is_there(int add) { return (access("/", F_OK) == 0) != add; }
const char* built(int when) { return when ? __DATE__ : __FILE__; }
long age(long born) { return time(NULL) - born; }
unsigned long address(int offset) {
  char* block = malloc(16);
  const unsigned long place = (unsigned long)block;
  free(block);
  return place + (unsigned long)offset;
}
int unset(int add) {
  volatile unsigned char* block = malloc(16);
  const int value = block[9] ^ add;
  free((void*)block);
  return value / 2;
}
int apply(int (*function)(int), int value) { return function(value) + 1; }
int digit_name(unsigned digit) {
  static const char names[] = {'z', 'o', 't'};
  return digit <= 3 ? names[digit] : 0;
}
static int doubled(int value) { return value % 100 * 2; }
int twice(int value) { return doubled(value); }
)",
                "#include \"../src/lib.c\"\nint main(void) {\n  return doubled(0);\n}\n",
                "-Wno-maybe-uninitialized");
  mutate(project, {"--no-explain"});

  const nlohmann::json answer = write_tests_of(project, {"--apply"});
  const std::string tests = answer.at("tests").dump();
  EXPECT_THAT(tests, HasSubstr("twice(1)"));
  for (const char* call : {"age(", "address(", "unset(", "is_there(", "built(", "doubled(1", "digit_name(3)"})
    EXPECT_THAT(tests, Not(HasSubstr(call)));
  EXPECT_THAT(answer.at("gaps").dump(),
              HasSubstr("No value can be made for the parameter of type `int (*)(int)`"));
  ASSERT_EQ(answer.at("possibleBugs").size(), 1U) << answer.at("possibleBugs");
  EXPECT_THAT(answer.at("possibleBugs").at(0).at("code").get<std::string>(), HasSubstr("digit_name(3)"));

  // Before the next run, what has been applied is not written a second time.
  const std::string patched = project.read("my tests/lib_test.c");
  EXPECT_THAT(patched, HasSubstr("twice(1)"));
  EXPECT_THAT(write_tests_of(project, {"twice", "doubled", "--apply"}).at("gaps").dump(),
              HasSubstr("next `cmutate run`"));
  EXPECT_EQ(project.read("my tests/lib_test.c"), patched);
}

TEST(WriteTests, KeepTheOrderInWhichTheyPassedWithGlobalState) {
  const ScratchProject project;
  write_library(project, "void use_tax(void);\nunsigned price(unsigned net);\n", R"(static unsigned tax;
void use_tax(void) { tax = 7; }
unsigned price(unsigned net) { return net > 90 ? net + tax : net + tax + 1; }
)",
                "#include \"lib.h\"\n#include <assert.h>\nint main(void) {\n  assert(price(1) > 0);\n  "
                "return price(1) == 0;\n}\n",
                "-DNDEBUG");
  mutate(project, {"--no-explain"});

  EXPECT_EQ(write_tests_of(project, {"price"}).at("tests").size(), 1U);
  apply_and_run(project, write_tests_of(project));
  EXPECT_THAT(project.read("my tests/lib_test.c"), HasSubstr("use_tax();"));
}

TEST(WriteTests, UseObjectsAsMeantAndFollowTheProjectsFormat) {
  const ScratchProject project;
  project.write(".clang-format", "BasedOnStyle: LLVM\nColumnLimit: 50\nSpaceBeforeParens: Always\n");
  write_library(project, R"(#include <stdbool.h>
typedef struct value value;
value* value_new_number(void);
value* value_new_list(void);
bool value_is_list(const value* item);
bool value_push_to_list(value* list, int item);
int value_total(const value* item);
void value_free(value* item);
)",
                R"(#include <stdlib.h>
struct value { bool is_list; int total; };
value* value_new_number(void) { return calloc(1, sizeof(value)); }
value* value_new_list(void) {
  value* list = value_new_number();
  list->is_list = true;
  return list;
}
bool value_is_list(const value* item) { return item->is_list; }
bool value_push_to_list(value* list, int item) {
  if (item < 0) return false;
  list->total = list->is_list ? item % 100 : 7;
  return true;
}
int value_total(const value* item) { return item->total; }
void value_free(value* item) { free(item); }
)",
                "#include \"lib.h\"\n#include <assert.h>\nint main (void) {\n  value_free (value_new_list "
                "());\n  assert (1 == 1);\n  return 0;\n}\n",
                "");
  mutate(project, {"--no-explain"});

  const nlohmann::json answer = write_tests_of(project, {"value_push_to_list"});
  apply_and_run(project, answer);
  const std::string patched = project.read("my tests/lib_test.c");
  EXPECT_THAT(patched, HasSubstr("value_push_to_list (list, "));
  // Only a number that is used as a list would give this.
  EXPECT_THAT(patched, Not(HasSubstr("== 7")));
  EXPECT_THAT(patched, Not(HasSubstr("value_new_number")));
  EXPECT_THAT(answer.at("tests").at(0).at("code").get<std::string>(), HasSubstr("value_free (list);"));
  must_run({"clang-format", "--dry-run", "--Werror", "my tests/lib_test.c"}, project.source());
}

TEST(WriteTests, KeepTheResultOfACallThatGivesItsObjectBack) {
  const ScratchProject project;
  write_library(project, R"(#include <stddef.h>
typedef struct tally tally;
typedef struct { void* (*allocate)(size_t); void (*release)(void*); } hooks;
void use_hooks(const hooks* given);
tally* tally_new(void);
tally* tally_update(tally* old, unsigned char step);
int tally_total(const tally* counted);
void tally_free(tally* counted);
)",
                R"(#include <stdlib.h>
struct tally { int total; };
static hooks current = {malloc, free};
void use_hooks(const hooks* given) {
  static const hooks usual = {malloc, free};
  current = given ? *given : usual;
}
tally* tally_new(void) {
  tally* made = current.allocate(sizeof *made);
  if (made == NULL) return NULL;
  made->total = 5;
  return made;
}
tally* tally_update(tally* old, unsigned char step) {
  old->total += step;
  return old;
}
int tally_total(const tally* counted) { return counted->total; }
void tally_free(tally* counted) { current.release(counted); }
)",
                "#include \"lib.h\"\n#include <assert.h>\nint main(void) {\n  use_hooks(NULL);\n"
                "  tally_free(tally_new());\n  assert(1 == 1);\n  return 0;\n}\n",
                "");
  mutate(project, {"--no-explain"});

  apply_and_run(project, write_tests_of(project, {"tally_update", "tally_new"}));
  const std::string patched = project.read("my tests/lib_test.c");
  EXPECT_THAT(patched, testing::ContainsRegex("[a-z]+ = tally_update\\("));
  EXPECT_THAT(patched, HasSubstr("use_hooks(NULL);\n  return allocated_blocks;"));
}

TEST(WriteTests, TryEveryBufferThatIsTooSmallInOneLoop) {
  const ScratchProject project;
  write_library(project, "#include <stddef.h>\nsize_t write_pair(int digit, char* buffer, size_t size);\n",
                R"(static int put(char letter, char* buffer, size_t size, size_t at) {
  if (at >= size) return 0;
  buffer[at] = letter;
  return 1;
}
size_t write_pair(int digit, char* buffer, size_t size) {
  if (!put('(', buffer, size, 0)) return 0;
  if (!put(digit == 1 ? '1' : '?', buffer, size, 1)) return 0;
  if (!put(')', buffer, size, 2)) return 0;
  if (!put(0, buffer, size, 3)) return 0;
  return 3;
}
)",
                R"code(#include "lib.h"
#include <assert.h>
#include <string.h>
int main(void)
{
  char text[8];
  assert(write_pair(1, text, sizeof text) == 3 && strcmp(text, "(1)") == 0);
  assert(write_pair(2, text, sizeof text) == 3 && strcmp(text, "(?)") == 0);
  return 0;
}
)code",
                "-std=c89");
  mutate(project, {"--no-explain"});

  const nlohmann::json answer = write_tests_of(project);
  apply_and_run(project, answer);
  EXPECT_THAT(answer.at("tests").dump(), HasSubstr("returns 0 when buffer is too small"));
  EXPECT_THAT(project.read("my tests/lib_test.c"),
              HasSubstr("/* The output takes 4 bytes. */\n    for (size = 0; size < 4; size++)\n    {\n      "
                        "assert(write_pair(1, buffer, size) == 0"));
}

TEST(WriteTests, CheckAMessageThatHasAName) {
  const ScratchProject project;
  project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(digit CXX)
add_library(digit src/digit.cpp)
target_include_directories(digit PUBLIC src)
enable_testing()
add_executable(digit_test tests/digit_test.cpp)
target_link_libraries(digit_test digit)
add_test(NAME digit COMMAND digit_test)
)");
  project.write("src/digit.hpp", R"(#include <stdexcept>
#include <string>
const char* const is_blank = "blank text";
const char* const is_no_digit = "not a digit";
struct BadDigit : std::runtime_error {
  BadDigit(const std::string& text) : std::runtime_error("digit: " + text), msg(text) {}
  std::string msg;
};
int parse_digit(const char* text);
)");
  // Without the first check, an empty text still throws, but with the other message.
  project.write("src/digit.cpp", R"(#include "digit.hpp"
int parse_digit(const char* text) {
  if (*text == '\0') throw BadDigit(is_blank);
  if (*text != '7') throw BadDigit(is_no_digit);
  return 7;
}
)");
  project.write(
      "tests/digit_test.cpp",
      "#include \"digit.hpp\"\n#include <cassert>\nint main() {\n  assert(parse_digit(\"7\") == 7);\n}\n");
  project.configure();
  ASSERT_GE(count_alive(mutate(project, {"--no-explain"})), 2U);

  const nlohmann::json answer = write_tests_of(project);
  apply_and_run(project, answer);
  EXPECT_THAT(project.read("tests/digit_test.cpp"), HasSubstr("assert(error.msg == is_blank);"))
      << answer.dump(1);
  EXPECT_THAT(project.read("tests/digit_test.cpp"), Not(HasSubstr("\"blank text\"")));
}

TEST(WriteTests, AreNotWithheldFromOrdinaryCode) {
  const ScratchProject project;
  project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(kit CXX)
add_library(kit src/kit.cpp)
target_include_directories(kit PUBLIC src)
enable_testing()
add_executable(kit_test tests/kit_test.cpp)
target_link_libraries(kit_test kit)
add_test(NAME kit COMMAND kit_test)
)");
  project.write("src/kit.hpp", R"(#include <string>
#include <vector>
class Tally {
public:
  void bump();
  int total() const;
private:
  int total_ = 0;
};
class Switch {
public:
  void Open();
  void Close();
  bool IsOpen() const;
private:
  bool open_ = false;
  Tally uses_;
};
class Queue {
public:
  bool enqueue(int value);
  int offers() const;
  int read();
  std::string to_string() const;
private:
  std::vector<int> items_;
  Tally offers_;
};
struct Tree;
Tree* tree_insert(Tree* root, int key);
int tree_height(const Tree* root);
void tree_free(Tree* root);
bool is_sorted(int* values, size_t count);
bool has_list(const std::vector<std::string>& fields);
)");
  project.write("src/kit.cpp", R"code(#include "kit.hpp"
#include <stdexcept>
void Switch::Open() { open_ = true; }
void Switch::Close() { open_ = false; }
bool Switch::IsOpen() const { return open_; }
void Tally::bump() { ++total_; }
int Tally::total() const { return total_; }
int Queue::offers() const { return offers_.total(); }
bool Queue::enqueue(int value) {
  offers_.bump();
  if (items_.size() == 2) return false;
  items_.push_back(value);
  return true;
}
int Queue::read() {
  if (items_.empty()) throw std::out_of_range("the queue is empty");
  const int first = items_.front();
  items_.erase(items_.begin());
  return first;
}
std::string Queue::to_string() const { return "[0, " + std::to_string(items_.size()) + ")"; }
struct Tree { int key; Tree* next; };
Tree* tree_insert(Tree* root, int key) {
  if (root == nullptr) return new Tree{key, nullptr};
  if (key != root->key) root->next = tree_insert(root->next, key);
  return root;
}
int tree_height(const Tree* root) { return root == nullptr ? 0 : 1 + tree_height(root->next); }
void tree_free(Tree* root) {
  if (root != nullptr) tree_free(root->next);
  delete root;
}
bool is_sorted(int* values, size_t count) { return count < 2 || values[0] <= values[1]; }
bool has_list(const std::vector<std::string>& fields) { return !fields.empty() && fields[0].find("x,y") != std::string::npos; }
)code");
  project.write(
      "tests/kit_test.cpp",
      "#include \"kit.hpp\"\n#include <cassert>\nint main() {\n  assert(tree_height(nullptr) == 0);\n}\n");
  project.configure();
  const std::size_t alive = count_alive(mutate(project, {"--no-explain"}));
  ASSERT_GE(alive, 30U);

  const nlohmann::json answer = write_tests_of(project);
  EXPECT_LE(count_alive(apply_and_run(project, answer)), alive / 5) << answer.dump(1);
  EXPECT_LE(answer.at("tests").size(), answer.at("gaps").size());
  EXPECT_THAT(project.read("tests/kit_test.cpp"), HasSubstr("catch (const std::out_of_range&)"));
  EXPECT_THAT(project.read("tests/kit_test.cpp"), Not(HasSubstr("buffer is too small")));
  // That class is only there for private fields.
  EXPECT_THAT(project.read("tests/kit_test.cpp"), Not(HasSubstr("Tally")));
}

TEST(WriteTests, FreeTheirObjectsAndCountAllocationsWhereTheLibraryLetsThem) {
  const ScratchProject project;
  project.write(".clang-format", "BasedOnStyle: LLVM\n");
  write_library(project, R"(#include <stddef.h>
typedef struct node node;
void set_allocator(void* (*allocate)(size_t), void (*release)(void*));
node* node_new(int value);
/* The parent then owns the child. */
int node_adopt(node* parent, node* child);
int node_depth(const node* tree);
void node_free(node* tree);
)",
                R"(#include <stdlib.h>
struct node { int value; node* child; };
static void* (*allocate_block)(size_t) = malloc;
static void (*release_block)(void*) = free;
void set_allocator(void* (*allocate)(size_t), void (*release)(void*)) { allocate_block = allocate; release_block = release; }
node* node_new(int value) {
  node* made = allocate_block(sizeof *made);
  if (made == NULL) return NULL;
  made->value = value;
  made->child = NULL;
  return made;
}
int node_adopt(node* parent, node* child) {
  if (parent->child != NULL) return 0;
  parent->child = child;
  return 1;
}
int node_depth(const node* tree) { return tree == NULL ? 0 : 1 + node_depth(tree->child); }
void node_free(node* tree) {
  if (tree->child != NULL) node_free(tree->child);
  release_block(tree);
}
)",
                "#include <setjmp.h>\n#include <stdarg.h>\n#include <stddef.h>\n#include "
                "<stdint.h>\n#include <cmocka.h>\n"
                R"(#include "lib.h"

static void test_new(void** state) {
  (void)state;
  node_free(node_new(1));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_new),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
)",
                "", "cmocka");
  mutate(project, {"--no-explain"});

  // The later tests share the allocator, as it has been formatted for this one.
  EXPECT_THAT(write_tests_of(project, {"node_free"}).at("tests").dump(), HasSubstr("counting_malloc"));
  const nlohmann::json answer = write_tests_of(project);
  const Results after = apply_and_run(project, answer);
  for (const char* function : {"node_adopt", "node_depth", "node_free"})
    for (const MutantResult& mutant : mutants_in(after, function))
      EXPECT_TRUE(is_detected(mutant.status.verdict)) << function << answer.dump(1);
  EXPECT_THAT(project.read("my tests/lib_test.c"), HasSubstr("allocations_before_failure = 0;\n"));
  must_run({"gcc", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-Isrc", "src/lib.c",
            "my tests/lib_test.c", "-lcmocka", "-o", project.root() / "sanitized"},
           project.source());
  must_run({project.root() / "sanitized"});
}

TEST(WriteTests, ReportALeakThatALoopOverAllocationsWouldStopShortOf) {
  const ScratchProject project;
  write_library(project, R"(#include <stddef.h>
typedef struct trio trio;
void set_allocator(void* (*allocate)(size_t), void (*release)(void*));
trio* trio_new(void);
void trio_free(trio* all);
)",
                R"(#include <stdlib.h>
struct trio { void* first; void* second; };
static void* (*allocate_block)(size_t) = malloc;
static void (*release_block)(void*) = free;
void set_allocator(void* (*allocate)(size_t), void (*release)(void*)) { allocate_block = allocate; release_block = release; }
trio* trio_new(void) {
  trio* made = allocate_block(sizeof *made);
  if (made == NULL) return NULL;
  made->first = allocate_block(1);
  if (made->first == NULL) { release_block(made); return NULL; }
  made->second = allocate_block(1);
  if (made->second == NULL) { release_block(made); return NULL; }
  return made;
}
void trio_free(trio* all) {
  release_block(all->first);
  release_block(all->second);
  release_block(all);
}
)",
                "#include \"lib.h\"\n#include <assert.h>\nint main(void) {\n  trio* all = trio_new();\n  "
                "assert(all != NULL);\n  trio_free(all);\n  return 0;\n}\n",
                "", "");
  mutate(project, {"--no-explain"});

  const nlohmann::json answer = write_tests_of(project);
  apply_and_run(project, answer);
  ASSERT_EQ(answer.at("possibleBugs").size(), 1U) << answer.dump(1);
  const nlohmann::json& bug = answer.at("possibleBugs").at(0);
  EXPECT_EQ(bug.at("function"), "trio_new");
  EXPECT_EQ(bug.at("failure"), "a leak when an allocation fails");
  EXPECT_THAT(bug.at("code").get<std::string>(), HasSubstr("allocations_before_failure = 2;"));
  EXPECT_THAT(project.read("my tests/lib_test.c"), AllOf(HasSubstr("allocations_before_failure = 1;"),
                                                         Not(HasSubstr("when an allocation fails"))));
}

} // namespace
} // namespace cmutate::test
