// Wraps every compiler and linker command of a shadow build. See protocol.hpp.
#include "adapters/cmake/file_state.hpp"
#include "adapters/cmake/launcher/protocol.hpp"
#include "engine/support/compiler_macros.hpp"
#include "engine/support/machine_flags.hpp"
#include "engine/support/module_macros.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

namespace cmutate::launcher {
namespace {

std::vector<char*> argument_vector(const Words& command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

/// Returns the exit code.
int run(const Words& command, bool silent = false) {
  const std::vector<char*> arguments = argument_vector(command);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (silent)
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.at(0).c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command.front());

  int status = 0;
  if (waitpid(child, &status, 0) < 0) throw std::system_error(errno, std::generic_category(), "cannot wait");
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/// Whether CMutate started this build, rather than a test.
bool is_own_build() {
  return std::getenv(own_build_variable) != nullptr; // NOLINT(concurrency-mt-unsafe): there is one thread
}

std::optional<std::string> contents_of(const Path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) return std::nullopt;
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return std::move(bytes).str();
}

/// Whether the copy holds the text that the user's object was compiled from.
bool is_as_compiled(const Path& original, const Path& copy, std::int64_t object_time) {
  const auto text = contents_of(original);
  const auto stamp = cmake::stamp_of(original);
  return text && stamp && stamp->changed < object_time && text == contents_of(copy);
}

bool put(const Path& file, std::string_view bytes) {
  std::ofstream stream(file, std::ios::binary);
  return static_cast<bool>(stream << bytes << std::flush);
}

/// Copies the user's object to the command's output, if compiling is sure to give the same.
bool reuse_object(const Words& command) {
  const std::string output = option_value(command, "-o");
  const auto offer = from_bytes<ReusableObject>(contents_of(output + std::string(offer_suffix)).value_or(""));
  if (!offer || offer->arguments != essential_arguments(command)) return false;
  const auto is_unchanged = [&](const std::string& original, const std::string& copy) {
    return is_as_compiled(original, copy, offer->object_time);
  };
  if (!std::ranges::equal(offer->originals, offer->copies, is_unchanged)) return false;
  // The stamp comes after the bytes, because the user's own build may be running.
  const auto bytes = contents_of(offer->object);
  const auto stamp = cmake::stamp_of(offer->object);
  if (!bytes || !stamp || stamp->modified != offer->object_time) return false;

  const std::string depfile = option_value(command, "-MF");
  return !depfile.empty() && put(output, *bytes) &&
         put(depfile, option_value(command, "-MT") + ":" + offer->depfile_text);
}

void tally(const Path& control_folder, char letter) {
  std::ofstream(control_folder / tally_file, std::ios::app) << letter;
}

// GCC accepts a precompiled header only as the very first include, so the prelude is compiled into it. Files
// that use the header include a wrapper instead, for which GCC finds the same precompiled header. If GCC
// rejects that, the wrapper's text still includes the prelude first.
Path wrapper_of(const std::string& header) {
  return header + ".cmutate.h";
}

void wrap_precompiled_header(const Path& precompiled, const std::string& prelude) {
  const Path header = fs::absolute(precompiled).replace_extension();
  const Path wrapper = wrapper_of(header);
  std::ofstream(wrapper) << "#include \"" << prelude << "\"\n#include \"" << header.native() << "\"\n";
  const Path link = wrapper.native() + ".gch";
  fs::remove(link);
  fs::create_symlink(precompiled.filename(), link);
}

void include_first(Words& command, const std::string& prelude) {
  const Path output = option_value(command, "-o");
  auto first = std::ranges::find_if(command, [](const std::string& word) {
    return word.starts_with("-include") || word.starts_with("--include");
  });
  if (output.extension() == ".gch") {
    wrap_precompiled_header(output, prelude);
  } else if (command.end() - first > 1 && fs::exists(wrapper_of(first[1]))) {
    first[1] = wrapper_of(first[1]);
    return;
  }
  // These may hide an `-include`.
  first = std::find_if(command.begin(), first, [](const std::string& word) {
    return word.starts_with('@') || word.starts_with("-Wp,-include");
  });
  if (first != command.end() && first != command.begin() && first[-1].starts_with("-X")) --first;
  command.insert(first, {"-include", prelude});
}

/// CMake gives a map of modules to each source that may be or import one.
bool compiles_module_unit(const Words& command) {
  if (std::ranges::none_of(command, [](const std::string& word) { return word.ends_with(".modmap"); }))
    return false;
  std::ifstream source(option_value(command, "-c"));
  for (std::string line; std::getline(source, line);) {
    std::istringstream words(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    std::string word;
    if (words >> word && word == "export") words >> word;
    if (word == "module" || word.starts_with("module;")) return true;
  }
  return false;
}

/// Adds what the code of the switches needs.
void prepare_for_switches(Words& command, const Settings& settings, const Path& control_folder) {
  const bool is_module_unit = compiles_module_unit(command);
  const auto include = [&](const std::string& header, std::string_view macro) {
    if (is_module_unit)
      command.push_back("-D" + std::string(macro) + "=\"" + header + '"');
    else
      include_first(command, header);
  };
  const Path own_header = option_value(command, "-o").append(own_header_suffix);
  if (fs::exists(own_header)) include(fs::absolute(own_header), own_header_macro);
  include(is_own_build() ? settings.prelude : (control_folder / quiet_prelude_file).native(), prelude_macro);
  // A precompiled header fits only the compilations that define all its macros.
  if (const Path source = option_value(command, "-c");
      source.extension() == ".c" && source.stem().extension() != ".h")
    command.push_back("-D" + macro_of_source(source.filename().native()));
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread
  if (const char* slot = is_own_build() ? std::getenv(compile_time_switch_variable) : "0")
    command.push_back(std::string("-D") + compile_time_switch_variable + "=" + slot);
  command.insert(command.end(), settings.switch_flags.begin(), settings.switch_flags.end());
}

int compile(Words command, const Settings& settings, const Path& control_folder) {
  if (is_own_build() && reuse_object(command)) {
    tally(control_folder, tally_reused);
    return 0;
  }
  if (!settings.prelude.empty()) prepare_for_switches(command, settings, control_folder);
  const bool debugs = std::ranges::count(command, "-g") + std::ranges::count(command, "-ggdb") > 0;
  if (debugs && !settings.debug_flag.empty()) command.push_back(settings.debug_flag);
  // In both compilers this outranks -Werror, -Werror=..., -pedantic-errors and pragmas.
  if (is_own_build()) command.emplace_back("-w");
  command.insert(command.end(), settings.extra_flags.begin(), settings.extra_flags.end());
  const int code = run(command);
  if (code == 0 && std::ranges::count(command, "-fsyntax-only") == 0) tally(control_folder, tally_compiled);
  return code;
}

bool has_option(const Words& command, std::initializer_list<std::string_view> beginnings) {
  return std::ranges::any_of(command, [&](const std::string& word) {
    return std::ranges::any_of(beginnings, [&](std::string_view start) { return word.starts_with(start); });
  });
}

bool links_statically(const Words& command) {
  return std::ranges::any_of(command, [](const std::string& word) {
    return word == "-static" || word == "--static" || word == "-static-pie";
  });
}

/// The programs of one project may be for different processors, so each gets a runtime of its own.
int compile_runtime(const Words& link_command, const Path& source, const Path& control_folder, Path& object) {
  const std::string program = fs::absolute(option_value(link_command, "-o")).lexically_normal();
  const std::string name = std::to_string(std::hash<std::string>()(program));
  object = control_folder / (name + ".o");
  std::ostringstream quoted_program;
  quoted_program << std::quoted(program);
  // The project's own launchers may come before the compiler.
  Words command(link_command.begin(), std::ranges::find_if(link_command, [](const std::string& word) {
                  return word.starts_with('-') || word.starts_with('@') || word.ends_with(".o") ||
                         word.ends_with(".obj");
                }));
  std::ranges::copy(machine_flags(link_command), std::back_inserter(command));
  command.insert(command.end(),
                 {"-Os", "-w", "-ffreestanding", "-DCMUTATE_PROGRAM=" + quoted_program.str(),
                  "-DCMUTATE_LOG_NAME=\"" + name + '"', "-x", "c", "-c", source, "-o", object});
  return run(command);
}

void add_runtime(Words& command, const Settings& settings) {
  const bool is_static = links_statically(command);
  const std::string& runtime = is_static ? settings.static_runtime : settings.shared_runtime;
  if (runtime.empty()) return;
  // No library comes before -o, so there the runtime precedes even a libc that the project names.
  command.insert(std::ranges::find(command, "-o"), {is_static ? "-Wl,--push-state,--whole-archive"
                                                              : "-Wl,--push-state,--no-as-needed,-Bdynamic",
                                                    runtime, "-Wl,--pop-state"});
}

/// Whether the project picks a linker, or asks for something in which linkers differ.
bool needs_own_linker(const Words& command) {
  return links_statically(command) ||
         has_option(command, {"-fuse-ld", "--ld-path", "-B", "-flto", "-T", "-Wl,-T", "-Wl,--script",
                              "-Wl,--wrap", "-Wl,-wrap", "-Wl,--defsym", "-Wl,--allow-multiple", "-z"});
}

int link(Words command, const Settings& settings, const Path& control_folder) {
  const bool keeps_linker = !is_own_build() || needs_own_linker(command);
  if (settings.static_runtime.ends_with(".c")) {
    Path object;
    if (const int code = compile_runtime(command, settings.static_runtime, control_folder, object))
      return code;
    command.insert(std::ranges::find(command, "-o"), object);
  } else {
    add_runtime(command, settings);
  }
  if (is_own_build()) command.emplace_back("-w");
  command.insert(command.end(), settings.extra_flags.begin(), settings.extra_flags.end());

  if (!settings.linker_flag.empty() && !keeps_linker) {
    Words faster = command;
    faster.push_back(settings.linker_flag);
    if (run(faster, /*silent=*/true) == 0) return 0;
  }
  return run(command);
}

bool is_compiler_cache(std::string_view program) {
  constexpr std::array<std::string_view, 5> caches = {"ccache", "sccache", "buildcache", "distcc", "icecc"};
  return std::ranges::find(caches, program.substr(program.rfind('/') + 1)) != caches.end();
}

/// A compiler cache would write outside the copy, and fill the user's cache with mutants.
Words without_caches(Words::const_iterator first, Words::const_iterator last) {
  return {std::find_if_not(first, last, is_compiler_cache), last};
}

/// No build rule renews a copy that `file(COPY)` made, so an edit of its original would not be compiled.
void refresh_copies(const Path& control_folder) {
  const Words files =
      from_bytes<Words>(contents_of(control_folder / copies_file).value_or("")).value_or(Words());
  for (std::size_t at = 0; at + 1 < files.size(); at += 2) {
    const std::optional<std::string> copied = contents_of(files[at]);
    const std::optional<std::string> original = contents_of(files[at + 1]);
    if (!copied || !original || copied == original) continue;
    const fs::perms mode = fs::status(files[at]).permissions();
    fs::permissions(files[at], mode | fs::perms::owner_write);
    if (!put(files[at], *original)) throw std::runtime_error("cannot write " + files[at]);
    fs::permissions(files[at], mode);
  }
}

/// The failure of a whole build must not pass for a compiler's, so this process becomes the build.
[[noreturn]] void refresh_and_build(const Path& control_folder, const Words& command) {
  refresh_copies(control_folder);
  execvp(command.front().c_str(), argument_vector(command).data());
  throw std::system_error(errno, std::generic_category(), "cannot start " + command.front());
}

int launch(const Words& words) {
  if (words.size() > 3 && words[1] == "refresh")
    refresh_and_build(words[2], {words.begin() + 3, words.end()});
  const bool compiles = words.size() > 4 && words[1] == "compile";
  if (!compiles && (words.size() <= 3 || words[1] != "link"))
    throw std::runtime_error("this program is for CMutate's own builds");
  const Path control_folder = words[2];
  const auto settings = from_bytes<Settings>(contents_of(control_folder / settings_file).value_or(""));
  if (!settings) throw std::runtime_error("cannot read its settings in " + control_folder.string());

  // CMutate reads the errors. Unlike LC_ALL, this stops their translation and leaves the character set alone.
  if (is_own_build()) setenv("LANGUAGE", "C", 1); // NOLINT(concurrency-mt-unsafe): there is one thread

  Words command = without_caches(words.begin() + (compiles ? 4 : 3), words.end());
  if (!compiles) return link(std::move(command), *settings, control_folder);
  if (words[3] != "C" && words[3] != "CXX") return run(command);
  return compile(std::move(command), *settings, control_folder);
}

} // namespace
} // namespace cmutate::launcher

int main(int count, char** arguments) {
  try {
    using namespace cmutate::launcher;
    const Words words(arguments, arguments + count);
    const int code = launch(words);
    if (code == 128 + SIGKILL) std::cerr << "cmutate-launcher: the command was terminated with signal 9\n";
    if (code != 0 && is_own_build())
      std::cerr << std::string(failure_line) + option_value(words, "-o") + '\n';
    return code;
  } catch (const std::exception& error) {
    std::cerr << "cmutate-launcher: " << error.what() << '\n';
    return 2;
  }
}
