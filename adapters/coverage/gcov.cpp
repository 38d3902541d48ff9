#include "adapters/coverage/coverage.hpp"
#include "adapters/coverage/line_table.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/error.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <mutex>

namespace cmutate {
namespace {

/// GCC writes a file of notes (.gcno) beside each object, and each process adds to a file of counts (.gcda)
/// for each object that it holds. gcov reads the two together.
class Gcov final : public CoverageTool {
public:
  Gcov(const Project& project, Path program) : project_(project), program_(std::move(program)) {}

  std::vector<std::string> flags() const override { return {"--coverage", "-O0", "-fprofile-update=atomic"}; }

  LineCoverage prepare(const ShadowBuild& build, const std::set<Path>& files) override {
    // GCC names the counts after its working folder, whose links it may have resolved.
    const Path seen = build.as_seen(project_.build_root);
    const Path stored = build.to_shadow(project_.build_root);
    build_names_ = {{stored, seen}, {stored, fs::weakly_canonical(seen)}};
    table_ = LineTable(build, files);
    has_measured_code_.clear();
    lines_run_.clear();
    const std::vector<Path> notes = files_with_extension(stored, ".gcno");
    std::mutex mutex;
    parallel_for(notes.size(), available_cpus(), [&](std::size_t index, unsigned /*slot*/) {
      const LineRecords records = read_notes(notes[index]);
      const std::scoped_lock lock(mutex);
      table_.add(records, notes[index]);
      has_measured_code_[fs::canonical(notes[index])] = !records.empty();
    });
    return table_.coverage({});
  }

  EnvironmentChanges environment(const Path& folder) const override {
    return {{"GCOV_PREFIX", folder}, {"GCOV_PREFIX_STRIP", std::nullopt}};
  }

  std::optional<LineCoverage> read(const Path& folder) const override {
    bool measured = false;
    LineRecords ran;
    std::vector<Counts> unread;
    for (const Path& file : files_with_extension(folder, ".gcda")) {
      const Path counts_in_build = behind_mounts("/" / file.lexically_relative(folder), build_names_);
      const Path notes = fs::weakly_canonical(Path(counts_in_build).replace_extension(".gcno"));
      const auto known = has_measured_code_.find(notes);
      if (known == has_measured_code_.end()) continue;
      measured = true;
      if (!known->second) continue;
      Counts counts{file, notes, key_of(notes, read_file(file))};
      if (!add_cached(counts.key, ran)) unread.push_back(std::move(counts));
    }
    if (!measured || !read_counts(unread, ran)) return std::nullopt;
    return table_.coverage(ran);
  }

private:
  struct Counts {
    Path file;
    Path notes;
    std::string key;
  };

  /// A key for caching gcov's report: most objects have the same counts in most tests. It leaves out the
  /// summary record (tag, length, runs and largest count), which covers the whole program.
  static std::string key_of(const Path& notes, std::string counts) {
    const std::string summary_tag("\0\0\0\xa1", 4);
    if (const std::size_t at = counts.find(summary_tag); at <= 16) counts.erase(at, 16);
    return Key("gcda/1").add("notes", notes.string()).add("counts", counts).finish();
  }

  bool add_cached(const std::string& key, LineRecords& ran) const {
    const std::scoped_lock lock(mutex_);
    const auto found = lines_run_.find(key);
    if (found == lines_run_.end()) return false;
    ran.insert(ran.end(), found->second.begin(), found->second.end());
    return true;
  }

  /// Returns false if the counts cannot be trusted. After an error gcov still prints a report, with all
  /// counts zero.
  bool read_counts(const std::vector<Counts>& unread, LineRecords& ran) const {
    if (unread.empty()) return true;
    Command command = report_command();
    for (const Counts& counts : unread) {
      const Path link = Path(counts.file).replace_extension(".gcno");
      fs::remove(link);
      fs::create_symlink(counts.notes, link);
      command.arguments.push_back(counts.file);
    }
    const ProcessResult result = run_tool(command, {.errors_apart = true});
    const std::vector<std::string_view> reports = split_lines(trim(result.output));
    if (!result.succeeded() || result.errors.find("corrupted") != std::string::npos ||
        reports.size() != unread.size())
      return false;

    for (std::size_t index = 0; index < unread.size(); ++index) {
      const LineRecords records = read_report(reports[index]);
      LineRecords run;
      std::ranges::copy_if(records, std::back_inserter(run), &LineRecord::ran);
      ran.insert(ran.end(), run.begin(), run.end());
      const std::scoped_lock lock(mutex_);
      lines_run_.emplace(unread[index].key, std::move(run));
    }
    return true;
  }

  /// Reads the notes through a link in an empty folder, so that gcov misses any counts that build steps left.
  LineRecords read_notes(const Path& notes) const {
    const TemporaryFolder folder;
    fs::create_symlink(notes, folder.path() / "object.gcno");
    Command command = report_command();
    command.arguments.push_back(folder.path() / "object.gcno");
    return read_report(tool_output(command, "Run `cmutate clean` if the compiler has changed."));
  }

  Command report_command() const {
    return {.arguments = {program_, "--json-format", "--stdout"}, .environment = {{"LC_ALL", "C"}}};
  }

  LineRecords read_report(std::string_view text) const {
    LineRecords records;
    try {
      const auto report = nlohmann::json::parse(to_valid_utf8(text));
      const Path directory = report.value("current_working_directory", "");
      for (const nlohmann::json& file : report.at("files")) {
        const std::optional<std::uint32_t> number =
            table_.find(directory / file.at("file").get<std::string>());
        if (!number) continue;
        for (const nlohmann::json& line : file.at("lines"))
          records.push_back({*number, line.at("line_number").get<std::uint32_t>(), line.at("count") != 0});
      }
    } catch (const nlohmann::json::exception& error) {
      throw Error(program_.string() + " printed no report: " + error.what(), "Use --targeting reach.");
    }
    return records;
  }

  const Project& project_;
  Path program_;
  std::vector<BindMount> build_names_;
  LineTable table_;
  /// Whether each notes file covers code of a measured file.
  std::map<Path, bool> has_measured_code_;

  /// Guards `lines_run_`, the cache of reports by `key_of`.
  mutable std::mutex mutex_;
  mutable std::map<std::string, LineRecords> lines_run_;
};

} // namespace

std::unique_ptr<CoverageTool> make_gcov(const Project& project, const Path& gcov) {
  return std::make_unique<Gcov>(project, gcov);
}

} // namespace cmutate
