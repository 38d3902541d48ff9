#include "adapters/coverage/coverage.hpp"
#include "adapters/coverage/line_table.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/text.hpp"

#include <llvm/Object/BuildID.h>
#include <llvm/Object/ObjectFile.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate {
namespace {

/// A program or shared library that was built to be measured.
struct MeasuredBinary {
  Path file;
  /// The binary's raw profiles contain this id.
  std::string build_id;
  /// The measured files that the binary has code from, spelled as in the binary.
  std::vector<std::string> sources;
};

std::optional<MeasuredBinary> inspect_binary(const Path& file) {
  const auto object = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(file.string()));
  if (!object) return std::nullopt;
  for (const llvm::object::SectionRef& section : object->getBinary()->sections()) {
    if (llvm::expectedToOptional(section.getName()) != "__llvm_covfun") continue;
    const llvm::object::BuildIDRef id = llvm::object::getBuildID(object->getBinary());
    return MeasuredBinary{.file = file, .build_id = {id.begin(), id.end()}};
  }
  return std::nullopt;
}

/// Whether a piece of a line is more than punctuation or a comment. The semicolon after a `return` that never
/// ran belongs to the enclosing block, which did run.
bool holds_code(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t;}");
  return start != std::string_view::npos && !text.substr(start).starts_with("//");
}

/// A segment is [line, column, count, has count, starts a region, is a gap], and lasts until the next one.
/// llvm-cov's own line counts would call a line unrun on which an inner region never ran.
void add_segments(const nlohmann::json& segments, const LineTable& table, std::uint32_t file,
                  LineRecords& records) {
  for (std::size_t index = 0; index + 1 < segments.size(); ++index) {
    const nlohmann::json& segment = segments[index];
    const nlohmann::json& next = segments[index + 1];
    if (segment.at(3) == false || segment.at(5) == true) continue;
    const Position start{segment.at(0), segment.at(1)};
    const Position end{next.at(0), next.at(1)};
    for (std::uint32_t line = start.line; line <= end.line; ++line) {
      std::string_view text = table.line_text(file, line);
      if (line == end.line) text = text.substr(0, end.column - 1);
      if (line == start.line) text.remove_prefix(std::min<std::size_t>(start.column - 1, text.size()));
      if (holds_code(text)) records.push_back({file, line, segment.at(2) != 0});
    }
  }
}

/// Each binary is read with its own profiles alone. Given several at once, llvm-cov keeps one copy of each
/// function, which need not be the one that ran.
class LlvmCov final : public CoverageTool {
public:
  LlvmCov(const Project& project, Path llvm_cov, Path llvm_profdata)
      : project_(project), llvm_cov_(std::move(llvm_cov)), llvm_profdata_(std::move(llvm_profdata)) {}

  std::vector<std::string> flags() const override {
    return {"-fprofile-instr-generate", "-fcoverage-mapping", "-O0",
            "-fprofile-update=atomic",  "-Wl,--build-id",     "-Qunused-arguments"};
  }

  LineCoverage prepare(const ShadowBuild& build, const std::set<Path>& files) override {
    table_ = LineTable(build, files);
    binaries_.clear();
    for (const Target& target : project_.targets)
      for (const Path& artifact : target.artifacts)
        if (target.kind != TargetKind::objects)
          if (auto binary = inspect_binary(build.to_shadow(artifact)))
            binaries_.push_back(std::move(*binary));

    const TemporaryFolder folder;
    const Path no_counts = folder.path() / "empty.proftext";
    write_file(no_counts, "");
    std::vector<Export> exports(binaries_.size());
    parallel_for(binaries_.size(), available_cpus(), [&](std::size_t index, unsigned /*slot*/) {
      exports[index] = export_lines(binaries_[index], {no_counts});
    });
    for (std::size_t index = 0; index < binaries_.size(); ++index) {
      table_.add(exports[index].records, binaries_[index].file);
      binaries_[index].sources = std::move(exports[index].sources);
    }
    return table_.coverage({});
  }

  /// One file for each process and each binary in it.
  EnvironmentChanges environment(const Path& folder) const override {
    return {{"LLVM_PROFILE_FILE", folder / "%p-%m.profraw"}};
  }

  std::optional<LineCoverage> read(const Path& folder) const override {
    const std::vector<Path> profiles = files_with_extension(folder, ".profraw");
    if (profiles.empty() ||
        std::ranges::any_of(profiles, [](const Path& file) { return fs::is_empty(file); }))
      return std::nullopt;
    LineRecords records;
    try {
      for (const auto& [binary, own_profiles] : by_binary(profiles)) {
        if (binary->sources.empty()) continue;
        const Export lines = export_lines(*binary, own_profiles);
        if (lines.sources.size() != binary->sources.size()) return std::nullopt;
        records.insert(records.end(), lines.records.begin(), lines.records.end());
      }
    } catch (const Error&) {
      return std::nullopt;
    }
    return table_.coverage(records);
  }

private:
  struct Export {
    std::vector<std::string> sources;
    LineRecords records;
  };

  /// A profile without a known id, as those before Clang 13 are, may belong to any binary.
  std::map<const MeasuredBinary*, std::vector<Path>> by_binary(const std::vector<Path>& profiles) const {
    std::map<const MeasuredBinary*, std::vector<Path>> sorted;
    for (const Path& profile : profiles) {
      constexpr std::size_t ids_end_within = 1024;
      const std::string head = read_file(profile).substr(0, ids_end_within);
      const auto owner = std::ranges::find_if(binaries_, [&](const MeasuredBinary& binary) {
        return !binary.build_id.empty() && head.find(binary.build_id) != std::string::npos;
      });
      if (owner != binaries_.end())
        sorted[&*owner].push_back(profile);
      else
        for (const MeasuredBinary& binary : binaries_) sorted[&binary].push_back(profile);
    }
    return sorted;
  }

  /// Exports the lines of the binary's `sources`, or of all measured files while those are unknown.
  Export export_lines(const MeasuredBinary& binary, const std::vector<Path>& profiles) const {
    const std::string cure = "Run `cmutate clean` if the compiler has changed, or use --targeting reach.";
    const TemporaryFolder folder;
    const std::string merged = folder.path() / "merged.profdata";
    Command merge{.arguments = {llvm_profdata_, "merge", "-sparse", "-num-threads=1", "-o", merged}};
    merge.arguments.insert(merge.arguments.end(), profiles.begin(), profiles.end());
    tool_output(merge, cure);

    Command command{.arguments = {llvm_cov_, "export", "-skip-functions", "-skip-expansions",
                                  "-num-threads=1", "-instr-profile=" + merged, binary.file}};
    command.arguments.insert(command.arguments.end(), binary.sources.begin(), binary.sources.end());
    try {
      return read_export(nlohmann::json::parse(tool_output(command, cure)));
    } catch (const nlohmann::json::exception& error) {
      throw Error(llvm_cov_.string() + " printed no report: " + error.what(), cure);
    }
  }

  Export read_export(const nlohmann::json& report) const {
    Export lines;
    for (const nlohmann::json& file : report.at("data").at(0).at("files")) {
      const auto name = file.at("filename").get<std::string>();
      const std::optional<std::uint32_t> number = table_.find(name);
      if (!number) continue;
      lines.sources.push_back(name);
      add_segments(file.at("segments"), table_, *number, lines.records);
    }
    return lines;
  }

  const Project& project_;
  Path llvm_cov_;
  Path llvm_profdata_;
  LineTable table_;
  std::vector<MeasuredBinary> binaries_;
};

} // namespace

std::unique_ptr<CoverageTool> make_llvm_cov(const Project& project, const Path& llvm_cov,
                                            const Path& llvm_profdata) {
  return std::make_unique<LlvmCov>(project, llvm_cov, llvm_profdata);
}

} // namespace cmutate
