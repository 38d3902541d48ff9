#include "plugin/cli/output.hpp"

#include "engine/support/error.hpp"
#include "engine/support/printable.hpp"

#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace cmutate {

void write_standard_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
}

std::string json_text(const nlohmann::ordered_json& value) {
  return printable_json(value.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace)) + "\n";
}

} // namespace cmutate
