#include "engine/distribute/journal.hpp"

#include <sstream>

// NFS shows what one machine wrote to another only once the first has closed the file and the second opens
// it.
namespace cmutate {

void JournalWriter::add(const TaskEvent& event) {
  const auto now = std::chrono::steady_clock::now();
  if (!stream_.is_open()) {
    stream_.open(file_, std::ios::app | std::ios::binary);
    opened_ = now;
  }
  stream_ << event_bytes(event) << std::flush;
  if (event.kind != TaskEvent::Kind::decided || now - opened_ > std::chrono::seconds(1)) stream_.close();
  if (!stream_) throw Error("cannot write " + file_.native(), "Check the space on the shared file system.");
}

std::vector<TaskEvent> JournalReader::read_on() {
  std::ostringstream fresh;
  fresh << std::ifstream(file_, std::ios::binary).seekg(offset_).rdbuf();
  std::string_view rest = fresh.view();
  std::vector<TaskEvent> all;
  while (std::optional<TaskEvent> event = take_event(rest)) all.push_back(std::move(*event));
  offset_ += std::ssize(fresh.view()) - std::ssize(rest);
  return all;
}

} // namespace cmutate
