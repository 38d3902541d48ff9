#pragma once

#include "engine/model/results.hpp"
#include "tests/support/scratch.hpp"

#include <map>

namespace cmutate::test {

using Words = std::vector<std::string>;

/// `cmutate <words> --build <the project's>`, started in its sources, with a cache folder of its own.
Command cmutate_call(const ScratchProject& project, Words words, const EnvironmentChanges& environment = {});

/// Runs that, with the error stream apart.
ProcessResult call_cmutate(const ScratchProject& project, const Words& words,
                           const EnvironmentChanges& environment = {});

Path reports_of(const ScratchProject& project);

/// Runs `cmutate run` and reads its report. Throws with its output unless it exits with 0 or 1.
Results mutate(const ScratchProject& project, Words options = {}, const EnvironmentChanges& environment = {});

/// By "file:line:column operator -> replacement", so that a difference reads well.
std::map<std::string, std::string> verdicts_of(const Results& results);

/// The mutants of a function, in order.
std::vector<MutantResult> mutants_in(const Results& results, const std::string& function);

std::vector<MutantResult> all_mutants(const Results& results);
std::size_t count_reused(const Results& results);
std::size_t count_of(const Results& results, Verdict verdict);

/// The lines of `.cmutate.yml` that let tests write to a folder.
std::string writable_setting(const Path& folder);

} // namespace cmutate::test
