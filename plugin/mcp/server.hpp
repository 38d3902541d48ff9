#pragma once

#include "plugin/mcp/tool.hpp"

#include <chrono>
#include <condition_variable>
#include <list>
#include <memory>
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
  static constexpr std::size_t largest_batch = 1000;

  /// `write` gets one whole line at a time. `instructions` tell a model how the tools go together.
  Server(std::vector<Tool> tools, std::string instructions, std::function<void(std::string_view)> write);

  /// Takes one line from the client. It never waits for a tool.
  void receive(std::string_view line);

  /// Waits up to `timeout` for the open calls to be answered, then asks the rest to stop.
  void finish(std::chrono::milliseconds timeout);

private:
  /// The answers to a batch, which are sent together.
  struct OpenBatch {
    Json answers = Json::array();
    /// One for each open call, and one until all the batch's messages are read.
    std::size_t awaited = 1;
  };
  /// Null for a message that came alone.
  using SharedBatch = std::shared_ptr<OpenBatch>;

  struct OpenCall {
    Json id;
    SharedBatch batch;
    /// True once the call is answered or cancelled. Nothing more is then sent for it.
    bool closed = false;
    bool ended = false;
    std::jthread thread;
  };

  void receive_batch(const Json& messages);
  void receive_message(const Json& message, const SharedBatch& batch);
  /// Empty if a tool will answer later.
  std::optional<Json> answer(const Json& id, const std::string& method, const Json& params,
                             const SharedBatch& batch);
  Json initialize(const Json& params);
  void check_version(const Json& params) const;
  void open_call(const Json& id, const Json& params, const SharedBatch& batch);
  void execute(OpenCall& call, const Tool& tool, const Json& params, const std::stop_token& stop);
  void cancel(const Json& id);
  void send(const Json& message, const SharedBatch& batch);
  void send_for(OpenCall& call, const Json& message);

  // These three need the mutex to be held.
  void write_or_collect(const Json& message, const SharedBatch& batch);
  void close_call(OpenCall& call);
  void count_down(OpenBatch& batch);

  std::vector<Tool> tools_;
  std::string instructions_;
  std::function<void(std::string_view)> write_;
  /// The version that `initialize` agreed on; empty before that.
  std::string_view session_version_;

  /// Guards the calls, the batches and the output.
  std::mutex mutex_;
  std::condition_variable call_ended_;
  /// Declared last, so that the calls' threads end before the other members are destroyed.
  std::list<OpenCall> calls_;
};

} // namespace cmutate::mcp
