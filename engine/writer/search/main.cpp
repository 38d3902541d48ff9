// `cmutate-search search|trial JOB RESULT`. It runs in a sandbox, and starts the driver that the job names.
#include "engine/writer/search/search.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <iostream>
#include <sstream>

extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments,
                                   int (*try_input)(const std::uint8_t*, std::size_t));
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace cmutate::writer {
namespace {

/// libFuzzer takes what is in this section for coverage.
__attribute__((used, section("__libfuzzer_extra_counters"),
               aligned(64))) std::array<std::uint8_t, CMUTATE_FEATURES>
    coverage;

Search* search = nullptr;
Path result_file;

template <typename Job>
Job read_job(const Path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file).rdbuf();
  return from_bytes<Job>(bytes.str()).value();
}

void write_bytes(const Path& file, const std::string& bytes) {
  if (!(std::ofstream(file) << bytes << std::flush))
    throw std::runtime_error("cannot write " + file.string());
}

Scenario scenario_in(const std::uint8_t* data, std::size_t size) {
  return from_bytes<Scenario>({reinterpret_cast<const char*>(data), size}).value_or(Scenario());
}

/// libFuzzer has no way to stop but to end the process.
void end_if_over() {
  if (!search->is_over()) return;
  write_bytes(result_file, to_bytes(search->findings()));
  _exit(0);
}

int try_input(const std::uint8_t* data, std::size_t size) {
  end_if_over();
  return search->try_scenario(scenario_in(data, size), coverage) ? 0 : -1;
}

void mutate_bytes(std::string& text) {
  const std::size_t size = text.size();
  text.resize(size + 16);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
}

int run_search(const SearchJob& job) {
  Search running(job, mutate_bytes);
  search = &running;
  fs::create_directories(job.corpus);
  for (const Scenario& seed : running.try_seeds()) {
    const std::string bytes = to_bytes(seed);
    write_bytes(job.corpus / std::to_string(std::hash<std::string>()(bytes)), bytes);
  }
  end_if_over();
  std::vector<std::string> words{"cmutate-search",
                                 "-max_len=16384",
                                 "-len_control=0",
                                 "-verbosity=0",
                                 "-reload=0",
                                 "-entropic_scale_per_exec_time=1",
                                 "-timeout=0",
                                 "-rss_limit_mb=0",
                                 "-detect_leaks=0",
                                 "-handle_segv=0", // its dump of the input would hide the cause
                                 "-handle_abrt=0",
                                 "-print_funcs=0",
                                 "-report_slow_units=100000",
                                 "-seed=" + std::to_string(job.random_seed),
                                 job.corpus};
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  int count = static_cast<int>(words.size());
  char** arguments = pointers.data();
  return LLVMFuzzerRunDriver(&count, &arguments, try_input);
}

/// A failed check aborts.
int run_trials(const TrialJob& job) {
  DriverProcess driver(job.driver);
  std::vector<TrialResult> results;
  for (const std::vector<std::uint32_t>& slots : job.slots) {
    driver.load_function(static_cast<std::uint32_t>(results.size()));
    TrialResult& result = results.emplace_back();
    for (const std::uint32_t noise : memory_fillings)
      if (const ScenarioRun run =
              driver.run({.mutant = CMUTATE_PLAIN_ORIGINAL, .noise = noise, .is_fresh = true});
          !run.is_clean())
        result.fault = run.ending == CMUTATE_LEAKED ? "a leak" : "a failure (" + run.failure + ")";
    for (const std::uint32_t slot : result.fault.empty() ? slots : std::vector<std::uint32_t>())
      if (const auto ending = driver.run({.mutant = slot, .noise = 0, .is_fresh = true}).ending;
          ending == CMUTATE_ABORTED || ending == CMUTATE_USED_NULL)
        result.killed_slots.push_back(slot);
  }
  write_bytes(result_file, to_bytes(results));
  return 0;
}

} // namespace
} // namespace cmutate::writer

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned /*seed*/) {
  using namespace cmutate::writer;
  const std::string bytes = cmutate::to_bytes(search->next_from(scenario_in(data, size)));
  return bytes.size() > most ? size : bytes.copy(reinterpret_cast<char*>(data), most);
}

int main(int count, char** arguments) try {
  using namespace cmutate::writer;
  if (count != 4) throw std::invalid_argument("this program is started by cmutate");
  std::signal(SIGPIPE, SIG_IGN);
  result_file = arguments[3];
  return std::string_view(arguments[1]) == "trial" ? run_trials(read_job<TrialJob>(arguments[2]))
                                                   : run_search(read_job<SearchJob>(arguments[2]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
