#include "engine/os/linux/trace_file.hpp"

#include "engine/os/linux/trace_layout.h"

#include <algorithm>
#include <cstring>
#include <fstream>

namespace cmutate {
namespace {

constexpr std::size_t first_seen_values = sizeof(cmutate_trace) + CMUTATE_RETURN_BYTES;

Path trace_beside(const Path& probe_memory) {
  return probe_memory.native() + CMUTATE_TRACE_SUFFIX;
}

template <typename Record>
Record record_at(std::ifstream& file, std::size_t offset) {
  Record record{};
  file.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

SeenValues seen_values_of(const cmutate_seen_values& raw) {
  const auto pair = [](const std::int64_t* sides) { return ValuePair{sides[0], sides[1]}; };
  SeenValues seen{.digest = raw.digest,
                  .has_more = raw.distinct_count > CMUTATE_MOST_DISTINCT,
                  .least = pair(raw.least),
                  .most = pair(raw.most)};
  for (std::uint32_t index = 0; index < raw.distinct_count && index < CMUTATE_MOST_DISTINCT; ++index)
    seen.distinct.push_back(pair(raw.distinct[index]));
  for (unsigned order = 0; order < seen.by_order.size(); ++order)
    if ((raw.orders & (1U << order)) != 0) seen.by_order.at(order) = pair(raw.by_order[order]);
  return seen;
}

std::vector<TracedReturn> returns_in(std::string_view log) {
  std::vector<TracedReturn> returns;
  for (cmutate_return raw{}; log.size() >= sizeof raw;) {
    std::memcpy(&raw, log.data(), sizeof raw);
    log.remove_prefix(sizeof raw);
    const std::size_t padded = (std::size_t{raw.text_bytes} + 7) / 8 * 8;
    if (raw.function == 0 || padded > log.size()) break;
    returns.push_back({raw.function, raw.statement, raw.program, raw.caller, raw.value,
                       std::string(log.substr(0, raw.text_bytes))});
    log.remove_prefix(padded);
  }
  return returns;
}

} // namespace

void clear_trace(const Path& probe_memory, std::uint32_t slot_count) {
  fs::remove(trace_beside(probe_memory));
  write_file(trace_beside(probe_memory), "");
  fs::resize_file(trace_beside(probe_memory), first_seen_values + (slot_count * sizeof(cmutate_seen_values)));
}

Trace read_trace(const Path& probe_memory, const std::vector<std::uint32_t>& slots) {
  std::ifstream file(trace_beside(probe_memory), std::ios::binary);
  const auto header = record_at<cmutate_trace>(file, 0);
  std::string log(std::min<std::uint64_t>(header.return_bytes, CMUTATE_RETURN_BYTES), '\0');
  file.read(log.data(), std::ssize(log));
  Trace trace{.returns = returns_in(log), .heap_bytes = header.heap_bytes};
  for (const std::uint32_t slot : slots)
    if (const auto raw =
            record_at<cmutate_seen_values>(file, first_seen_values + (slot * sizeof(cmutate_seen_values)));
        raw.distinct_count > 0)
      trace.values[slot] = seen_values_of(raw);
  return trace;
}

std::uint32_t program_id(const Path& program) {
  return cmutate_program_id(program.filename().c_str());
}

} // namespace cmutate
