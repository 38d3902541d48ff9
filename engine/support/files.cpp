#include "engine/support/files.hpp"

#include "engine/support/error.hpp"

#include <fmt/core.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <fstream>
#include <random>

namespace cmutate {
namespace {

Error cannot_write(const Path& file, std::error_code code) {
  return Error(fmt::format("cannot write {}: {}", file.string(), code.message()),
               code == std::errc::no_space_on_device ? "Free some disk space and run again."
                                                     : "Check the path and its permissions.");
}

void make_parent(const Path& file) {
  std::error_code code;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), code);
  if (code) throw cannot_write(file, code);
}

std::error_code write_bytes(const Path& file, std::string_view bytes) {
  std::error_code code;
  llvm::raw_fd_ostream stream(("." / file).native(), code); // a bare `-` would be standard output
  if (code) return code;
  stream << bytes;
  stream.close();
  code = stream.error();
  stream.clear_error(); // the stream aborts the program over an error that is left set
  return code;
}

} // namespace

std::string read_file(const Path& file) {
  if (file.empty())
    throw Error(
        "cannot read a file whose path is empty",
        "Look for an option, setting or environment variable that names a file and is set to nothing.");
  const auto buffer = llvm::MemoryBuffer::getFile(file.native(), /*IsText=*/false,
                                                  /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!buffer) throw Error(fmt::format("cannot read {}: {}", file.string(), buffer.getError().message()));
  return (*buffer)->getBuffer().str();
}

FileKind kind_of_file(const Path& file) {
  std::string magic(4, '\0');
  std::ifstream(file).read(magic.data(), 4);
  if (magic == "\177ELF") return FileKind::machine_code;
  return magic == "!<ar" || magic == "!<th" ? FileKind::archive : FileKind::other;
}

void write_file(const Path& file, std::string_view bytes) {
  make_parent(file);
  if (const std::error_code code = write_bytes(file, bytes)) throw cannot_write(file, code);
}

bool write_file_if_changed(const Path& file, std::string_view bytes) {
  std::error_code missing;
  if (fs::file_size(file, missing) == bytes.size() && read_file(file) == bytes) return false;
  write_file(file, bytes);
  return true;
}

void replace_file(const Path& file, std::string_view bytes) {
  make_parent(file);
  // LLVM's temporary files will not do: it replaces every `%` in their path.
  const Path draft = fmt::format("{}.{:08x}.tmp", file.string(), std::random_device()());
  std::error_code code = write_bytes(draft, bytes);
  if (!code) fs::rename(draft, file, code);
  if (!code) return;
  std::error_code ignored;
  fs::remove(draft, ignored);
  throw cannot_write(file, code);
}

Path set_aside(const Path& file) {
  Path aside = file.native() + ".damaged";
  for (int count = 2; fs::exists(aside); ++count) aside = fmt::format("{}.damaged-{}", file.string(), count);
  fs::rename(file, aside);
  return aside;
}

void remove_tree(const Path& folder) {
  if (const std::error_code code = try_remove_tree(folder))
    throw Error(fmt::format("cannot remove {}: {}", folder.string(), code.message()));
}

TemporaryFolder::TemporaryFolder(const Path& parent) {
  std::string name = parent / "cmutate-XXXXXX";
  make_parent(name);
  if (mkdtemp(name.data()) == nullptr) throw cannot_write(name, {errno, std::generic_category()});
  path_ = fs::canonical(name);
}

TemporaryFolder::~TemporaryFolder() {
  (void)try_remove_tree(path_);
}

} // namespace cmutate
