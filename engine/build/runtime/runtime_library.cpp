#include "engine/build/runtime/runtime_library.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/error.hpp"
#include "engine/support/machine_flags.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <bit>
#include <map>

namespace cmutate {
namespace embedded {
std::string_view runtime_probe_layout();
std::string_view runtime_probes();
std::string_view runtime_core();
std::string_view runtime_bare_metal();
std::string_view runtime_fork_server();
std::string_view runtime_hang_proof();
std::string_view runtime_loader_hooks();
std::string_view runtime_test_probes();
std::string_view runtime_trace_layout();
std::string_view runtime_tracing();
std::string_view runtime_no_tracing();
std::string_view runtime_variable_report();
std::string_view runtime_variables();
std::string_view runtime_variable_versions();
} // namespace embedded

namespace {

/// What only the shared runtime has. As one file, it compiles in half the time.
constexpr std::string_view shared_part = R"(#include "fork_server.c"
#include "hang_proof.c"
#include "loader_hooks.c"
#include "test_probes.c"
#include "tracing.c"
#include "variables.c"
)";

std::vector<std::string> compiler_for_runtime(const Project& project) {
  if (project.compilations.empty())
    throw Error("the project compiles no C or C++ file", "CMutate mutates C and C++ that a target compiles.");
  const Compilation& sample = project.compilations.front();
  std::vector<std::string> words = machine_flags(sample.flags);
  words.insert(words.begin(), sample.compiler.program);
  return words;
}

} // namespace

RuntimeKind runtime_kind(const Project& project) {
  Command command{compiler_for_runtime(project), {}, project.compilations.front().compiler.environment};
  command.arguments.insert(command.arguments.end(), {"-x", "c", "-E", "-dM", "/dev/null"});
  const std::string macros = tool_output(command, "Check that the project's compiler works.");
  const auto defines = [&](const std::string& name) { return contains(macros, "#define " + name + " "); };
  // The probe memory holds numbers in the byte order of this machine.
  if (contains(macros, "#define __BYTE_ORDER__ __ORDER_BIG_ENDIAN__") !=
      (std::endian::native == std::endian::big))
    return RuntimeKind::none;
  if (defines("__linux__")) return RuntimeKind::hosted;
  const bool can_mask_interrupts = !defines("__thumb__") || defines("__thumb2__") ||
                                   contains(macros, "#define __ARM_ARCH_PROFILE 77") ||
                                   contains(macros, "#define __ARM_ARCH_PROFILE 'M'");
  return defines("__arm__") && can_mask_interrupts ? RuntimeKind::bare_metal : RuntimeKind::none;
}

RuntimeLibrary::RuntimeLibrary(const Path& work_folder, RuntimeKind wanted)
    : kind(wanted), folder(work_folder / "runtime") {
  if (kind == RuntimeKind::bare_metal) object = folder / "bare_metal.c";
  if (kind != RuntimeKind::hosted) return;
  shared = folder / "libcmutate-runtime.so";
  object = folder / "runtime.o";
}

void RuntimeLibrary::build(const Project& project) const {
  std::vector<std::string> compiler = compiler_for_runtime(project);
  compiler.insert(compiler.end(), {"-O1", "-w", "-fPIC", "-fno-plt"});
  const std::string recipe = shell_join(compiler) + project.compilations.front().compiler.version;
  const std::map<std::string, std::string_view> inputs = {
      {"probe_layout.h", embedded::runtime_probe_layout()},
      {"probes.h", embedded::runtime_probes()},
      {"runtime.c", embedded::runtime_core()},
      {"bare_metal.c", embedded::runtime_bare_metal()},
      {"fork_server.c", embedded::runtime_fork_server()},
      {"hang_proof.c", embedded::runtime_hang_proof()},
      {"loader_hooks.c", embedded::runtime_loader_hooks()},
      {"test_probes.c", embedded::runtime_test_probes()},
      {"trace_layout.h", embedded::runtime_trace_layout()},
      {"tracing.c", embedded::runtime_tracing()},
      {"no_tracing.h", embedded::runtime_no_tracing()},
      {"variable_report.h", embedded::runtime_variable_report()},
      {"variables.c", embedded::runtime_variables()},
      {"variables.map", embedded::runtime_variable_versions()},
      {"shared.c", shared_part},
      {"recipe", recipe}};
  const Path finished = folder / "finished";
  for (const auto& [name, text] : inputs) {
    if (fs::exists(folder / name) && read_file(folder / name) == text) continue;
    fs::remove(finished);
    write_file(folder / name, text);
  }
  if (kind != RuntimeKind::hosted) return;
  const auto digest_of_products = [&] {
    Key key("runtime/2");
    for (const Path& product : {object, shared})
      key.add("product", fs::exists(product) ? read_file(product) : "");
    return key.finish();
  };
  if (fs::exists(finished) && read_file(finished) == digest_of_products()) return;

  const auto compile = [&](const std::vector<std::string>& arguments) {
    Command command{compiler, folder, project.compilations.front().compiler.environment};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    tool_output(command, "CMutate's runtime needs a compiler that can build a shared C library for glibc.");
  };
  compile({"-x", "c", "-c", "runtime.c", "-o", object});
  // Without a soname, programs find it by the path that they were linked with. `nodefaultlibs` keeps
  // libstdc++ out.
  compile({"-shared", "-nodefaultlibs", object, "-x", "c", "shared.c", "-o", shared,
           "-Wl,-z,nodelete,-z,now,--version-script=variables.map", "-ldl", "-lpthread", "-lc", "-lgcc"});
  write_file(finished, digest_of_products());
}

} // namespace cmutate
