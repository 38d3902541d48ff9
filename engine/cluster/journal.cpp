#include "engine/cluster/journal.hpp"

#include <sstream>

// NFS shows what one machine wrote to another only once the first has closed the file and the second opens
// it.
namespace cmutate {

void JournalWriter::add(const TaskNews& news) {
  const auto now = std::chrono::steady_clock::now();
  if (!stream_.is_open()) {
    stream_.open(file_, std::ios::app | std::ios::binary);
    opened_ = now;
  }
  stream_ << news_bytes(news) << std::flush;
  if (news.kind != TaskNews::Kind::ruled || now - opened_ > std::chrono::seconds(1)) stream_.close();
  if (!stream_) throw Error("cannot write " + file_.native(), "Check the space on the shared file system.");
}

std::vector<TaskNews> JournalReader::read_on() {
  std::ostringstream fresh;
  fresh << std::ifstream(file_, std::ios::binary).seekg(offset_).rdbuf();
  std::string_view rest = fresh.view();
  std::vector<TaskNews> all;
  while (std::optional<TaskNews> news = take_news(rest)) all.push_back(std::move(*news));
  offset_ += std::ssize(fresh.view()) - std::ssize(rest);
  return all;
}

} // namespace cmutate
