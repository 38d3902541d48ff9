#include "plugin/mcp/server.hpp"

#include "engine/report/json_fields.hpp"
#include "engine/support/error.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "plugin/mcp/answers.hpp"
#include "plugin/mcp/tool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace cmutate::mcp {
namespace {

/// Newest first. In all but the newest, a session starts with `initialize`.
constexpr std::array<std::string_view, 5> protocol_versions = {"2026-07-28", "2025-11-25", "2025-06-18",
                                                               "2025-03-26", "2024-11-05"};
constexpr std::string_view version_with_batches = "2025-03-26";
constexpr const char* version_key = "io.modelcontextprotocol/protocolVersion";
constexpr const char* capabilities_key = "io.modelcontextprotocol/clientCapabilities";

/// Copying and printing JSON take stack for each level.
constexpr int deepest_nesting = 64;

enum class ErrorCode {
  parse = -32700,
  request = -32600,
  method = -32601,
  params = -32602,
  internal = -32603,
  version = -32022,
};

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode kind, const std::string& message, Json details = {})
      : std::runtime_error(message), code(kind), data(std::move(details)) {}
  ErrorCode code;
  Json data;
};

/// Null if the key is missing or the value is not an object.
const Json& member(const Json& value, const char* key) {
  static const Json nothing;
  return value.contains(key) ? value[key] : nothing;
}

bool is_identifier(const Json& value) {
  return value.is_string() || value.is_number_integer();
}

bool nests_deeper(const Json& value, int levels) {
  return value.is_structured() && (levels == 0 || std::ranges::any_of(value, [&](const Json& inner) {
                                     return nests_deeper(inner, levels - 1);
                                   }));
}

Json parse_message(std::string_view line) {
  if (line.size() > Server::longest_message)
    throw ProtocolError(ErrorCode::request,
                        fmt::format("A message may have {} bytes at most", Server::longest_message));
  Json message = Json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (message.is_discarded())
    throw ProtocolError(ErrorCode::parse, "Each line must be one JSON value, in UTF-8");
  return message;
}

void check_request(const Json& message) {
  if (member(message, "jsonrpc") != "2.0" || !member(message, "method").is_string())
    throw ProtocolError(ErrorCode::request, "A message must be one object with jsonrpc \"2.0\" and a method");
  if (message.contains("id") && !is_identifier(message["id"]))
    throw ProtocolError(ErrorCode::request, "An id must be a string or an integer");
  if (nests_deeper(message, deepest_nesting))
    throw ProtocolError(ErrorCode::request,
                        fmt::format("A message may nest {} deep at most", deepest_nesting));
}

Json server_info() {
  return {{"name", "cmutate"}, {"title", "CMutate"}, {"version", version()}};
}

Json capabilities() {
  return {{"tools", Json::object()}};
}

Json cacheable(Json result) {
  result["ttlMs"] = 3'600'000;
  result["cacheScope"] = "public";
  return result;
}

/// Clients of older protocol versions ignore the members that the newest version adds.
Json result_message(const Json& id, Json result) {
  if (!result.empty()) {
    result["resultType"] = "complete";
    result["_meta"]["io.modelcontextprotocol/serverInfo"] = server_info();
  }
  return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
}

Json error_message(const Json& id, const ProtocolError& error) {
  Json message = {{"jsonrpc", "2.0"}, {"error", abridged({{"code", error.code}, {"message", error.what()}})}};
  if (!id.is_null()) message["id"] = id;
  if (!error.data.is_null()) message["error"]["data"] = error.data;
  return message;
}

Json tool_listing(const std::vector<Tool>& tools) {
  Json list = Json::array();
  for (const Tool& tool : tools)
    list.push_back(
        {{"name", tool.name},
         {"description", tool.description},
         {"inputSchema", input_schema(tool.parameters)},
         {"annotations",
          {{"readOnlyHint", tool.only_reads}, {"destructiveHint", false}, {"openWorldHint", false}}}});
  return {{"tools", list}};
}

Json tool_result(const Json& data) {
  return {{"content", Json::array({{{"type", "text"}, {"text", dump_json(data)}}})},
          {"structuredContent", data},
          {"isError", data.contains("error")}};
}

} // namespace

Server::Server(std::vector<Tool> tools, std::string instructions, std::function<void(std::string_view)> write)
    : tools_(std::move(tools)), instructions_(std::move(instructions)), write_(std::move(write)) {}

void Server::receive(std::string_view line) {
  if (trim(line).empty()) return;
  try {
    const Json message = parse_message(line);
    if (message.is_array())
      receive_batch(message);
    else
      receive_message(message, nullptr);
  } catch (const ProtocolError& error) {
    send(error_message(Json(), error), nullptr);
  }
}

void Server::receive_batch(const Json& messages) {
  if (session_version_ != version_with_batches)
    throw ProtocolError(ErrorCode::request, fmt::format("Only a session of protocol version {} takes batches",
                                                        version_with_batches));
  if (messages.empty() || messages.size() > largest_batch)
    throw ProtocolError(ErrorCode::request, fmt::format("A batch must have 1 to {} messages", largest_batch));
  const SharedBatch batch = std::make_shared<OpenBatch>();
  for (const Json& message : messages) receive_message(message, batch);
  const std::scoped_lock lock(mutex_);
  count_down(*batch);
}

void Server::receive_message(const Json& message, const SharedBatch& batch) {
  Json id;
  try {
    if (!message.contains("method") && (message.contains("result") || message.contains("error")))
      return; // an answer is never answered
    if (is_identifier(member(message, "id"))) id = message["id"];
    check_request(message);
    const Json& params = member(message, "params");
    if (id.is_null()) {
      if (message["method"] == "notifications/cancelled") cancel(member(params, "requestId"));
    } else if (std::optional<Json> result = answer(id, message["method"], params, batch)) {
      send(result_message(id, std::move(*result)), batch);
    }
  } catch (const ProtocolError& error) {
    send(error_message(id, error), batch);
  }
}

void Server::finish(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  call_ended_.wait_for(lock, timeout, [&] { return std::ranges::all_of(calls_, &OpenCall::ended); });
  for (OpenCall& call : calls_) call.thread.request_stop();
}

std::optional<Json> Server::answer(const Json& id, const std::string& method, const Json& params,
                                   const SharedBatch& batch) {
  if (!params.is_null() && !params.is_object())
    throw ProtocolError(ErrorCode::params, "params must be an object");
  if (method == "initialize" && batch)
    throw ProtocolError(ErrorCode::request, "initialize cannot be in a batch");
  if (method == "initialize") return initialize(params);
  if (method == "ping") return Json::object();
  if (method != "server/discover" && method != "tools/list" && method != "tools/call")
    throw ProtocolError(ErrorCode::method, "Method not found: " + method);
  check_version(params);
  if (method == "server/discover")
    return cacheable({{"supportedVersions", protocol_versions},
                      {"capabilities", capabilities()},
                      {"instructions", instructions_}});
  if (method == "tools/list") return cacheable(tool_listing(tools_));
  open_call(id, params, batch);
  return std::nullopt;
}

Json Server::initialize(const Json& params) {
  const Json& wanted = member(params, "protocolVersion");
  if (!wanted.is_string()) throw ProtocolError(ErrorCode::params, "initialize needs a protocolVersion");
  const auto offered = std::span(protocol_versions).subspan(1);
  const auto match = std::ranges::find(offered, wanted.get<std::string_view>());
  session_version_ = match == offered.end() ? offered.front() : *match;
  return {{"protocolVersion", session_version_},
          {"capabilities", capabilities()},
          {"serverInfo", server_info()},
          {"instructions", instructions_}};
}

void Server::check_version(const Json& params) const {
  const Json& meta = member(params, "_meta");
  const Json& wanted = member(meta, version_key);
  if (!session_version_.empty() && wanted.is_null()) return;
  if (wanted.is_string() && std::ranges::count(protocol_versions, wanted.get<std::string_view>()) == 0)
    throw ProtocolError(ErrorCode::version, "Unsupported protocol version",
                        {{"supported", protocol_versions}, {"requested", wanted}});
  if (!wanted.is_string() || !member(meta, capabilities_key).is_object())
    throw ProtocolError(ErrorCode::params,
                        fmt::format("Open with initialize, or give {} and {} in params._meta", version_key,
                                    capabilities_key));
}

void Server::open_call(const Json& id, const Json& params, const SharedBatch& batch) {
  const Json& name = member(params, "name");
  const auto tool = std::ranges::find_if(tools_, [&](const Tool& each) { return name == each.name; });
  if (tool == tools_.end()) throw ProtocolError(ErrorCode::params, "Unknown tool: " + name.dump());
  if (const Json& arguments = member(params, "arguments"); !arguments.is_null() && !arguments.is_object())
    throw ProtocolError(ErrorCode::params, "arguments must be an object");

  const std::scoped_lock lock(mutex_);
  calls_.remove_if([](const OpenCall& call) { return call.ended; });
  if (std::ranges::any_of(calls_, [&](const OpenCall& call) { return !call.closed && call.id == id; }))
    throw ProtocolError(ErrorCode::request, "A request with this id is still open");
  if (calls_.size() >= most_open_calls)
    throw ProtocolError(ErrorCode::internal, "Too many calls are open; wait for an answer");
  OpenCall& call = calls_.emplace_back();
  call.id = id;
  call.batch = batch;
  if (batch) ++batch->awaited;
  call.thread = std::jthread([this, &call, tool, params](const std::stop_token& stop) {
    execute(call, *tool, params, stop);
    const std::scoped_lock ending(mutex_);
    call.ended = true;
    call_ended_.notify_all();
  });
}

void Server::execute(OpenCall& call, const Tool& tool, const Json& params, const std::stop_token& stop) {
  const Json& token = member(member(params, "_meta"), "progressToken");
  const auto report_progress = [&](std::size_t count, const std::string& message) {
    if (!is_identifier(token)) return;
    send_for(call, {{"jsonrpc", "2.0"},
                    {"method", "notifications/progress"},
                    {"params", {{"progressToken", token}, {"progress", count}, {"message", message}}}});
  };
  Json data;
  try {
    const Json& given = member(params, "arguments");
    const Json arguments = checked_arguments(tool.parameters, given.is_null() ? Json::object() : given);
    data = tool.action({arguments, options_from(tool.parameters, arguments), stop, report_progress});
  } catch (const std::exception& failure) {
    data = {{"error", error_json(failure)}};
  }
  send_for(call, result_message(call.id, tool_result(data)));
}

void Server::cancel(const Json& id) {
  const std::scoped_lock lock(mutex_);
  for (OpenCall& call : calls_) {
    if (call.id != id) continue;
    call.thread.request_stop();
    close_call(call);
  }
}

void Server::send(const Json& message, const SharedBatch& batch) {
  const std::scoped_lock lock(mutex_);
  write_or_collect(message, batch);
}

void Server::send_for(OpenCall& call, const Json& message) {
  const std::scoped_lock lock(mutex_);
  if (call.closed) return;
  try {
    const bool is_answer = message.contains("result");
    write_or_collect(message, is_answer ? call.batch : nullptr);
    if (is_answer) close_call(call);
  } catch (const Error&) {
    call.closed = true; // the client has gone, as the end of its input will show
  }
}

void Server::write_or_collect(const Json& message, const SharedBatch& batch) {
  if (batch)
    batch->answers.push_back(message);
  else
    write_(dump_json(message) + "\n");
}

void Server::close_call(OpenCall& call) {
  if (!std::exchange(call.closed, true) && call.batch) count_down(*call.batch);
}

void Server::count_down(OpenBatch& batch) {
  --batch.awaited;
  if (batch.awaited == 0 && !batch.answers.empty()) write_or_collect(batch.answers, nullptr);
}

} // namespace cmutate::mcp
