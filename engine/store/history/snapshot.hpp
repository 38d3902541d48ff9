#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

// The contents that verdicts rest on. Nothing here holds a time, or a path that differs between checkouts.
namespace cmutate {

/// A short hash of a name, so that evidence stays small.
using Fingerprint = std::uint64_t;
Fingerprint fingerprint_of(std::string_view name, std::string_view within = {});

/// A function's body, or a test case's.
struct Piece {
  std::string name;
  std::string digest;
  /// Whether a run is known not to depend on it unless the run's evidence says so.
  bool traced = true;
};

/// A file in pieces, so that an edit of one piece spoils only what used that piece.
struct Outline {
  /// The digest of all that is in no piece.
  std::string rest;
  std::map<Fingerprint, Piece> functions;
  std::map<Fingerprint, Piece> cases;
};

/// What one or more tests are built from. Its files are the inputs of these targets.
struct Program {
  std::vector<std::string> targets;
};

struct TestPrint {
  std::string name;
  /// Its own, and those of the tests that run around it.
  std::string definition;
  /// An index into the programs.
  std::uint32_t program = 0;
};

struct Snapshot {
  /// By portable name: every file of the sources, what the build generated, and what it read elsewhere.
  std::map<std::string, std::string> files;
  /// Those of them that matter only through the build. Any other may be read by any test.
  std::set<std::string> code;
  std::map<std::string, Outline> outlines;
  /// For each target: its compilers, flags, sources and libraries.
  std::map<std::string, std::string> recipes;
  /// Of the build system's own input files.
  std::string configuration;
  std::vector<Program> programs;
  std::map<Fingerprint, TestPrint> tests;
  /// For each built target, the files that it is compiled from.
  std::map<std::string, std::vector<std::string>> inputs;
};

/// What some runs of tests used, in the terms of a snapshot.
struct Evidence {
  std::set<Fingerprint> tests;
  std::set<Fingerprint> functions;
  std::set<Fingerprint> cases;
  /// Whether a unit ran that cannot be told to be just one of the cases.
  bool all_cases = false;
  /// Whether the compiler or a step of the build had a say, whose use of functions nothing traces.
  bool all_functions = false;
  /// A file in which nothing was traced, because it was really edited.
  std::string untraced_file;
};

std::string pack_snapshot(const Snapshot& snapshot);
std::optional<Snapshot> unpack_snapshot(std::string_view bytes);

} // namespace cmutate
