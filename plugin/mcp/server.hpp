#pragma once

#include "plugin/mcp/tool.hpp"

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

namespace cmutate::mcp {

/// The Model Context Protocol, in both styles: with `initialize`, and with the version in each request. It
/// knows nothing of what its tools do.
class Server {
public:
  static constexpr std::size_t longest_message = std::size_t{1} << 20;
  static constexpr std::size_t most_open_calls = 64;

  /// `write` gets one whole line at a time. `instructions` tell a model how the tools go together.
  Server(std::vector<Tool> tools, std::string instructions, std::function<void(std::string_view)> write);

  /// Takes one line from the client. It never waits for a tool.
  void receive(std::string_view line);

  /// Waits up to `timeout` for the open calls to be answered, then asks the rest to stop.
  void finish(std::chrono::milliseconds timeout);

private:
  struct OpenCall {
    Json id;
    /// True once the call is answered or cancelled. Nothing more is then sent for it.
    bool closed = false;
    bool ended = false;
    std::jthread thread;
  };

  /// Empty if a tool will answer later.
  std::optional<Json> answer(const Json& id, const std::string& method, const Json& params);
  Json initialize(const Json& params);
  void check_version(const Json& params) const;
  void open_call(const Json& id, const Json& params);
  void execute(OpenCall& call, const Tool& tool, const Json& params, const std::stop_token& stop);
  void cancel(const Json& id);
  void send(const Json& message);
  void send_for(OpenCall& call, const Json& message);

  std::vector<Tool> tools_;
  std::string instructions_;
  std::function<void(std::string_view)> write_;
  bool initialized_ = false;

  /// Guards the calls and the output.
  std::mutex mutex_;
  std::condition_variable call_ended_;
  /// Declared last, so that the calls' threads end before the other members are destroyed.
  std::list<OpenCall> calls_;
};

} // namespace cmutate::mcp
