#pragma once

#include "engine/model/run_plan.hpp"

// A snapshot records the project's contents as digests, and a verdict's evidence names the parts of a
// snapshot that the verdict depends on. Neither holds a time, or a path that differs between checkouts.
namespace cmutate {

/// A short hash of a name, so that evidence stays small.
using Fingerprint = std::uint64_t;
Fingerprint fingerprint_of(std::string_view name, std::string_view within = {});

/// The body of a function or of a test case.
struct BodyDigest {
  std::string name;
  std::string digest;
  /// True if every run that enters the piece records that. Otherwise any run may depend on it.
  bool traced = true;
};

/// A file in pieces, so that an edit of one piece invalidates only the verdicts that used that piece.
struct Outline {
  /// The digest of the text outside the pieces.
  std::string rest;
  std::map<Fingerprint, BodyDigest> functions;
  std::map<Fingerprint, BodyDigest> cases;
};

/// The targets that one or more tests are built from.
struct Program {
  std::vector<std::string> targets;
};

struct TestDigest {
  std::string name;
  /// A digest of the test's command, properties and fixtures.
  std::string definition;
  /// An index into `Snapshot::programs`.
  std::uint32_t program = 0;
};

/// Some of what runs have read, as it then was.
struct InputSet {
  /// By the text of an input. The state of a file is its type, mode and digest, or empty if it is missing.
  /// That of variables is a line "NAME=digest" for each one that is set.
  std::map<std::string, std::string> states;
  /// The targets whose programs and libraries the runs loaded, with all that those need.
  Program built;
};

/// The state of a file that changed while tests may have been reading it. It matches no state.
inline constexpr std::string_view unsteady_state = "?";
/// In place of the id of an `InputSet`, for a run whose reads were not recorded.
inline constexpr Fingerprint unknown_inputs = 0;

struct Snapshot {
  /// The digest of each source file, generated file, and file that the build read elsewhere, by its name.
  std::map<std::string, std::string> files;
  std::map<std::string, Outline> outlines;
  /// For each target, a digest of its compilers, flags, sources and libraries.
  std::map<std::string, std::string> recipes;
  /// A digest of the files that configuring reads.
  std::string configuration;
  std::vector<Program> programs;
  std::map<Fingerprint, TestDigest> tests;
  /// For each built target, the files that it is compiled from.
  std::map<std::string, std::vector<std::string>> inputs;
  /// The ids of the `InputSet`s of all units of the baseline.
  std::set<Fingerprint> input_sets;
};

/// The tests, functions, cases and inputs that some runs used.
struct Evidence {
  std::set<Fingerprint> tests;
  std::set<Fingerprint> functions;
  std::set<Fingerprint> cases;
  std::set<Fingerprint> input_sets;
  /// True if a unit ran that may have executed any case of its program.
  bool all_cases = false;
  /// True if the compiler or a build step had a part in the verdict, and may have used any function.
  bool all_functions = false;
  /// The file of a real edit. It is built without probes, so any change to it counts.
  std::string untraced_file;
};

/// The latest verdict on a mutant, with what it depends on.
struct StoredVerdict {
  std::string mutant;
  /// Relative to the source root.
  std::string file;
  MutantOutcome outcome;
  /// The id of the unit that detected the mutant.
  std::string killer;

  /// The digest of the snapshot that the evidence refers to. Empty if the verdict must never be reused.
  std::string snapshot;
  Evidence evidence;
  /// A digest of the settings that can change a verdict.
  std::string settings;
  /// A digest of the units that were chosen.
  std::string selection;
  /// The mutant was given the tests that any of these filters chooses.
  std::vector<TestFilter> filters;
};

} // namespace cmutate
