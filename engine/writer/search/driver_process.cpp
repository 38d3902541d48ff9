#include "engine/writer/search/driver_process.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace cmutate::writer {
namespace {

/// A scenario that is cut short leaves its memory behind.
constexpr unsigned most_runs_in_process = 2000;

Value value_in(const cmutate_log_record& record, std::string_view bytes) {
  Value value{.is_null = record.kind == CMUTATE_SAW_NULL};
  if (record.kind == CMUTATE_SAW_NUMBER) value.number = from_bytes<std::int64_t>(bytes).value_or(0);
  if (record.kind == CMUTATE_SAW_REAL) value.real = from_bytes<double>(bytes).value_or(0);
  if (record.kind == CMUTATE_SAW_TEXT) value.text = bytes;
  return value;
}

std::pair<Descriptor, Descriptor> new_pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

} // namespace

std::vector<Observation> ScenarioRun::observations() const {
  std::vector<Observation> all;
  for (std::string_view rest = log; rest.size() >= sizeof(cmutate_log_record);) {
    cmutate_log_record record{};
    decode(rest, record);
    Value value = value_in(record, take_bytes(rest, std::min<std::size_t>(record.size, rest.size())));
    if (!all.empty() && all.back().call == record.call && all.back().source == record.source)
      all.back().value.items.push_back(std::move(value));
    else
      all.push_back({record.call, record.source, std::move(value)});
  }
  return all;
}

std::optional<Value> ScenarioRun::result_of(int returning) const {
  for (Observation& seen : observations())
    if (seen.call == returning && seen.source == Observation::result) return std::move(seen.value);
  return std::nullopt;
}

DriverProcess::DriverProcess(const Path& program) {
  const Descriptor memory(checked(memfd_create("exchange", MFD_CLOEXEC), "cannot make shared memory"));
  checked(ftruncate(memory.get(), sizeof *exchange_), "cannot size the shared memory");
  void* mapped = mmap(nullptr, sizeof *exchange_, PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
  checked(mapped == MAP_FAILED ? -1 : 0, "cannot map the shared memory");
  exchange_ = static_cast<cmutate_exchange*>(mapped);
  auto [request_exit, request_entry] = new_pipe();
  auto [reply_exit, reply_entry] = new_pipe();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, memory.get(), CMUTATE_EXCHANGE_FD);
  posix_spawn_file_actions_adddup2(&actions, request_exit.get(), CMUTATE_REQUEST_FD);
  posix_spawn_file_actions_adddup2(&actions, reply_entry.get(), CMUTATE_REPLY_FD);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  std::string name = program;
  const std::array<char*, 2> arguments{name.data(), nullptr};
  errno = posix_spawn(&pid_, name.c_str(), &actions, nullptr, arguments.data(), environ);
  checked(errno == 0 ? 0 : -1, "cannot start " + name);
  posix_spawn_file_actions_destroy(&actions);

  requests_ = std::move(request_entry);
  replies_ = std::move(reply_exit);
  reply_entry = {};
  if (char greeting = 0; read(replies_.get(), &greeting, 1) != 1)
    throw std::runtime_error("the code does not start under AddressSanitizer");
}

DriverProcess::~DriverProcess() {
  requests_ = {};
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
  munmap(exchange_, sizeof *exchange_);
}

bool DriverProcess::put_text(std::string_view text, bool is_terminated, cmutate_sent_value& sent) {
  if (pool_used_ + text.size() + 1 > CMUTATE_POOL_BYTES) return false;
  sent.offset = pool_used_;
  sent.size = static_cast<std::uint32_t>(text.size());
  sent.bytes = sent.size + (is_terminated ? 1 : 0);
  exchange_->pool[pool_used_ + text.copy(exchange_->pool + pool_used_, text.size())] = '\0';
  pool_used_ += sent.size + 1;
  return true;
}

bool DriverProcess::put(const Value& value, const Operand& parameter, std::uint32_t at) {
  cmutate_sent_value& sent = exchange_->values[at];
  sent = {.number = value.number,
          .real = value.real,
          .variable = value.variable,
          .conversion = -1,
          .is_null = value.is_null ? 1U : 0U};
  if (value.is_null || parameter.shape == Shape::object) return true;
  if (parameter.holds_text()) return put_text(value.text, parameter.is_terminated(), sent);
  if (parameter.shape != Shape::array && parameter.shape != Shape::container) return true;
  sent.first_item = values_used_;
  sent.size = static_cast<std::uint32_t>(value.items.size());
  values_used_ += sent.size;
  if (values_used_ > CMUTATE_MOST_VALUES) return false;
  for (std::uint32_t index = 0; index < sent.size; ++index) {
    const Value& item = value.items[index];
    cmutate_sent_value& sent_item = exchange_->values[sent.first_item + index];
    sent_item = {.number = item.number, .real = item.real, .variable = -1};
    if (parameter.scalars[index % parameter.scalars.size()].is_textual() &&
        !put_text(item.text, true, sent_item))
      return false;
  }
  return true;
}

bool DriverProcess::load(const Scenario& scenario, const Api& api) {
  if (scenario.size() > CMUTATE_MOST_CALLS) return false;
  if (!conversions_) conversions_ = api.conversions();
  values_used_ = pool_used_ = 1; // 0 stands for none
  exchange_->call_count = 0;
  for (const ScenarioCall& call : scenario) {
    const Callable& callable = api.callables[call.callable];
    const std::uint32_t first = values_used_;
    const auto count = static_cast<std::uint32_t>(call.arguments.size());
    values_used_ += count;
    if (values_used_ > CMUTATE_MOST_VALUES) return false;
    exchange_->calls[exchange_->call_count++] = {call.callable, first, count};
    for (std::uint32_t at = 0; at < count; ++at) {
      const Operand& parameter = callable.parameters[at];
      if (!put(call.arguments[at], parameter, first + at)) return false;
      cmutate_sent_value& sent = exchange_->values[first + at];
      if (parameter.length_of >= 0) sent.number = length_in(call, callable, at);
      if (sent.variable < 0) continue;
      const std::string& from = api.callables[scenario[sent.variable].callable].result.class_key;
      if (from != parameter.class_key)
        sent.conversion = static_cast<std::int32_t>(
            std::ranges::find(*conversions_, Conversion{from, parameter.class_key}) - conversions_->begin());
    }
  }
  return true;
}

void DriverProcess::load_function(std::uint32_t function) {
  exchange_->call_count = 1;
  exchange_->calls[0] = {function, 0, 0};
}

char DriverProcess::ask(char request) const {
  char reply = 0;
  if (write(requests_.get(), &request, 1) != 1 || read(replies_.get(), &reply, 1) != 1)
    throw std::runtime_error("the driver has ended");
  return reply;
}

void DriverProcess::restart() {
  if (std::exchange(runs_in_process_, 0) > 0) ask(CMUTATE_RESTART);
}

ScenarioRun DriverProcess::run_once(const DriverOptions& options) {
  cmutate_exchange& shared = *exchange_;
  shared.mutant = options.mutant;
  shared.noise = options.noise;
  shared.records_comparisons = options.records_comparisons ? 1 : 0;
  shared.most_steps = options.most_steps;
  shared.ending = CMUTATE_DIED;
  shared.phase = shared.call = shared.steps = 0;
  shared.release_count = options.is_original() ? 0 : static_cast<std::uint32_t>(releases_.size());
  std::ranges::copy(releases_, shared.releases);
  shared.aliases = shared.log_size = shared.hit_count = shared.comparison_count = 0;
  shared.failure[0] = '\0';
  if (options.mutant == CMUTATE_PROBED_ORIGINAL) std::memset(shared.features, 0, sizeof shared.features);
  runs_in_process_ = ask(CMUTATE_RUN) == CMUTATE_DONE ? runs_in_process_ + 1 : 0;

  ScenarioRun run{
      .ending = shared.ending,
      .phase = shared.phase,
      .call = shared.call,
      .steps = shared.steps,
      .failure = {shared.failure, strnlen(shared.failure, sizeof shared.failure)},
      .log = {shared.log, std::min<std::size_t>(shared.log_size, sizeof shared.log)},
      .hits = {shared.hits, shared.hits + std::min<std::size_t>(shared.hit_count, CMUTATE_MOST_HITS)},
      .aliases = shared.aliases};
  for (std::size_t at = 0; at < std::min<std::size_t>(shared.release_count, CMUTATE_MOST_CALLS); ++at)
    run.releases.push_back(static_cast<int>(shared.releases[at] % CMUTATE_MOST_CALLS));
  if (options.is_original()) releases_ = run.releases;
  return run;
}

ScenarioRun DriverProcess::run(const DriverOptions& options) {
  if (options.is_fresh || runs_in_process_ > most_runs_in_process) restart();
  ScenarioRun run = run_once(options);
  if (run.ending == CMUTATE_LEAKED && options.is_original() && run_once(options).is_clean())
    run.ending = CMUTATE_FINISHED;
  return run;
}

ScenarioRun DriverProcess::run_several(std::span<const std::uint32_t> slots, std::uint32_t most_steps) {
  for (const std::uint32_t slot : slots) exchange_->is_on[slot % CMUTATE_SLOTS] = 1;
  ScenarioRun result = run({.mutant = CMUTATE_SEVERAL, .most_steps = most_steps});
  for (const std::uint32_t slot : slots) exchange_->is_on[slot % CMUTATE_SLOTS] = 0;
  return result;
}

std::vector<cmutate_comparison> DriverProcess::comparisons() const {
  const std::size_t count = std::min<std::size_t>(exchange_->comparison_count, CMUTATE_MOST_COMPARISONS);
  return {exchange_->comparisons, exchange_->comparisons + count};
}

} // namespace cmutate::writer
