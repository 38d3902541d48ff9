#include "engine/support/descriptor.hpp"
#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "plugin/mcp/input.hpp"
#include "plugin/mcp/server.hpp"
#include "plugin/mcp/tool.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <fcntl.h>
#include <map>
#include <semaphore>

namespace cmutate::mcp {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class McpServer : public testing::Test {
protected:
  void request(const Json& id, const std::string& method, const Json& params = Json::object()) {
    server.receive(Json{{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", params}}.dump());
  }

  /// The answer to a line, once every tool has ended.
  Json answer_to(std::string_view line) {
    server.receive(line);
    return only_answer();
  }

  Json ask(const std::string& method, const Json& params = Json::object()) {
    request(0, method, params);
    return only_answer();
  }

  Json only_answer() {
    server.finish(std::chrono::minutes(2));
    EXPECT_EQ(sent.size(), 1);
    return std::exchange(sent, {}).at(0);
  }

  Json initialize(const char* version = "2025-11-25") {
    return ask("initialize", {{"protocolVersion", version}})["result"];
  }

  Json echo(const Json& arguments) {
    return ask("tools/call", {{"name", "echo"}, {"arguments", arguments}})["result"];
  }

  void cancel(const Json& id) {
    server.receive(
        Json{{"jsonrpc", "2.0"}, {"method", "notifications/cancelled"}, {"params", {{"requestId", id}}}}
            .dump());
  }

  static Json new_style(const char* version = "2026-07-28") {
    return {{"_meta",
             {{"io.modelcontextprotocol/protocolVersion", version},
              {"io.modelcontextprotocol/clientCapabilities", Json::object()}}}};
  }

  std::vector<Tool> tools() {
    const auto repeat = [](const ToolCall& call) {
      call.report_progress(1, "Echoing");
      if (call.arguments["word"] == "fail") throw Error("it broke \xff", "Mend it.");
      return Json{{"arguments", call.arguments}, {"options", call.options}};
    };
    const auto hang = [this](const ToolCall& call) {
      std::binary_semaphore released(0);
      const std::stop_callback release(call.stop, [&] { released.release(); });
      released.acquire();
      ++stopped;
      return Json{{"stopped", true}};
    };
    return {{"echo",
             "Repeats",
             {required(text("word", "", "--word")), texts("more", "", "--more"), flag("loud", "", "--loud"),
              with_default(integer("times", 1, 9, "", "--times"), 2), one_of("tone", {"high", "low"}, "")},
             true,
             repeat},
            {"hang", "Waits to be stopped", {}, true, hang}};
  }

  std::vector<Json> sent;
  std::atomic<std::size_t> stopped = 0;
  Server server{tools(), "Echo first.", [this](std::string_view line) {
                  EXPECT_EQ(line.find('\n'), line.size() - 1);
                  sent.push_back(Json::parse(line));
                }};
};

TEST_F(McpServer, InitializeEchoesAKnownVersionAndOtherwiseOffersItsNewest) {
  EXPECT_EQ(initialize("2024-11-05")["protocolVersion"], "2024-11-05");
  EXPECT_EQ(initialize("2026-07-28")["protocolVersion"], "2025-11-25");
  Json result = initialize("1999-01-01");
  EXPECT_EQ(result["protocolVersion"], "2025-11-25");
  EXPECT_EQ(result["serverInfo"]["name"], "cmutate");
  EXPECT_EQ(result["capabilities"]["tools"], Json::object());
  EXPECT_EQ(result["instructions"], "Echo first.");
  EXPECT_EQ(ask("initialize")["error"]["code"], -32602);
}

TEST_F(McpServer, TheNewStyleNeedsNoInitialize) {
  Json discovered = ask("server/discover", new_style())["result"];
  EXPECT_EQ(discovered["supportedVersions"][0], "2026-07-28");
  EXPECT_EQ(discovered["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "cmutate");
  for (Json result : {discovered, ask("tools/list", new_style())["result"]}) {
    EXPECT_EQ(result["resultType"], "complete");
    EXPECT_EQ(result["cacheScope"], "public");
    EXPECT_GT(result["ttlMs"], 0);
  }
  Json params = new_style();
  params.update({{"name", "echo"}, {"arguments", {{"word", "a"}}}});
  EXPECT_EQ(ask("tools/call", params)["result"]["resultType"], "complete");
}

TEST_F(McpServer, TheNewStyleNeedsAKnownVersionAndCapabilities) {
  EXPECT_EQ(ask("tools/list")["error"]["code"], -32602);
  Json params = new_style();
  params["_meta"].erase("io.modelcontextprotocol/clientCapabilities");
  EXPECT_EQ(ask("tools/list", params)["error"]["code"], -32602);
  Json error = ask("tools/list", new_style("2999-01-01"))["error"];
  EXPECT_EQ(error["code"], -32022);
  EXPECT_EQ(error["data"]["requested"], "2999-01-01");
  EXPECT_EQ(error["data"]["supported"][0], "2026-07-28");
}

TEST_F(McpServer, IdsComeBackAsTheyWereSent) {
  for (const Json& id : {Json(0), Json(-3), Json("0"), Json(""), Json(UINT64_MAX)}) {
    request(id, "ping");
    EXPECT_EQ(only_answer().dump(),
              Json({{"jsonrpc", "2.0"}, {"id", id}, {"result", Json::object()}}).dump());
  }
}

TEST_F(McpServer, BlankLinesNotificationsAndAnswersGetNoReply) {
  for (const char* line : {"", "\r", " \t", R"({"jsonrpc":"2.0","method":"notifications/initialized"})",
                           R"({"jsonrpc":"2.0","method":"tools/call","params":{"name":"hang"}})",
                           R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":7})",
                           R"({"jsonrpc":"2.0","id":1,"result":{}})"})
    server.receive(line);
  EXPECT_EQ(answer_to("\xEF\xBB\xBF{\"jsonrpc\":\"2.0\",\"id\":5,\"method\":\"ping\"}\r")["id"], 5);
}

TEST_F(McpServer, EachMalformedMessageGetsItsError) {
  initialize();
  const std::vector<std::pair<std::string, int>> cases = {
      {"{", -32700},
      {"\"\xff\"", -32700},
      {"1e999", -32700},
      {std::string(500'000, '['), -32700},
      {"7", -32600},
      {R"([{"jsonrpc":"2.0","id":1,"method":"ping"}])", -32600},
      {R"({"id":1,"method":"ping"})", -32600},
      {R"({"jsonrpc":"2.0","id":null,"method":"ping"})", -32600},
      {R"({"jsonrpc":"2.0","id":{},"method":"ping"})", -32600},
      {R"({"jsonrpc":"2.0","id":1,"method":7})", -32600},
      {'"' + std::string(Server::longest_message, 'x') + '"', -32600},
      {R"({"jsonrpc":"2.0","id":1,"method":"resources/list"})", -32601},
      {R"({"jsonrpc":"2.0","id":1,"method":"tools/list","params":[]})", -32602},
      {R"({"jsonrpc":"2.0","id":1,"method":"tools/call"})", -32602},
      {R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"shout"}})", -32602},
      {R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":1}})", -32602}};
  for (const auto& [line, code] : cases)
    EXPECT_EQ(answer_to(line)["error"]["code"], code) << line.substr(0, 99);
  EXPECT_FALSE(answer_to("{").contains("id"));
}

TEST_F(McpServer, DeepNestingIsRefusedUnderItsId) {
  Json answer = answer_to(R"({"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":)" +
                          std::string(200'000, '[') + std::string(200'000, ']') + "}}");
  EXPECT_EQ(answer["error"]["code"], -32600);
  EXPECT_EQ(answer["id"], 4);
}

TEST_F(McpServer, AResultComesAsDataAndAsText) {
  initialize();
  Json result = echo({{"word", "a\nb"}, {"tone", nullptr}});
  EXPECT_EQ(result["isError"], false);
  EXPECT_EQ(result["structuredContent"]["arguments"],
            Json({{"word", "a\nb"}, {"times", 2}, {"loud", false}}));
  EXPECT_EQ(Json::parse(result["content"][0]["text"].get<std::string>()), result["structuredContent"]);
}

TEST_F(McpServer, EachValueSharesAWordWithItsOption) {
  initialize();
  EXPECT_EQ(echo({{"word", "--loud"},
                  {"more", {"--", "-x y"}},
                  {"loud", true},
                  {"times", 3.0}})["structuredContent"]["options"],
            Json({"--word=--loud", "--more=--", "--more=-x y", "--loud", "--times=3"}));
}

TEST_F(McpServer, BadArgumentsAndFailuresAreResultsThatNameTheCause) {
  initialize();
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({})", "`word` is missing"},
      {R"({"word":""})", "not empty"},
      {R"({"word":"a\u0000b"})", "NUL"},
      {R"({"word":"a","wrod":1})", "no argument `wrod`"},
      {R"({"word":"a","more":"b"})", "a list"},
      {R"({"word":"a","more":[1]})", "a list"},
      {R"({"word":"a","times":1.5})", "a whole number from 1 to 9"},
      {R"({"word":"a","times":10})", "a whole number from 1 to 9"},
      {R"({"word":"a","loud":"yes"})", "true or false"},
      {R"({"word":"a","tone":"flat"})", "one of"},
      {R"({"word":"fail"})", "Mend it."}};
  for (const auto& [arguments, message] : cases) {
    Json result = echo(Json::parse(arguments));
    EXPECT_EQ(result["isError"], true) << arguments;
    EXPECT_THAT(result["content"][0]["text"].get<std::string>(), HasSubstr(message));
  }
}

TEST_F(McpServer, ProgressIsToldToAClientThatGivesAToken) {
  initialize();
  request(1, "tools/call",
          {{"name", "echo"}, {"arguments", {{"word", "a"}}}, {"_meta", {{"progressToken", 0}}}});
  server.finish(std::chrono::minutes(2));
  ASSERT_EQ(sent.size(), 2);
  EXPECT_EQ(sent[0]["params"], Json({{"progressToken", 0}, {"progress", 1}, {"message", "Echoing"}}));
}

TEST_F(McpServer, ALongCallHoldsUpNoPingAndIsNotAnsweredOnceCancelled) {
  initialize();
  request(0, "tools/call", {{"name", "hang"}});
  cancel("0");
  request(0, "tools/call", {{"name", "hang"}});
  request(1, "ping");
  EXPECT_EQ(stopped, 0);
  cancel(0);
  server.finish(std::chrono::minutes(2));
  EXPECT_EQ(stopped, 1);
  ASSERT_EQ(sent.size(), 2);
  EXPECT_EQ(sent[0]["error"]["code"], -32600) << "the id was in use";
  EXPECT_EQ(sent[1]["id"], 1);
}

TEST_F(McpServer, ABatchIsAnsweredInOneLineOnceItsCallsHaveEnded) {
  initialize("2025-03-26");
  std::map<std::string, Json> by_id;
  for (const Json& answer : answer_to(R"([
      {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":{"word":"a"}}},
      {"jsonrpc":"2.0","method":"notifications/initialized"},
      {"jsonrpc":"2.0","id":2,"method":"ping"},
      {"jsonrpc":"2.0","id":3,"method":"initialize","params":{"protocolVersion":"2025-11-25"}},
      []])"))
    by_id[answer.value("id", Json()).dump()] = answer;
  EXPECT_EQ(by_id.size(), 4);
  EXPECT_EQ(by_id["1"]["result"]["structuredContent"]["arguments"]["word"], "a");
  EXPECT_EQ(by_id["2"]["result"], Json::object());
  EXPECT_EQ(by_id["3"]["error"]["code"], -32600);
  EXPECT_EQ(by_id["null"]["error"]["code"], -32600);

  server.receive(R"([{"jsonrpc":"2.0","method":"notifications/initialized"}])");
  EXPECT_EQ(answer_to("[]")["error"]["code"], -32600);
  EXPECT_EQ(answer_to(Json(std::vector<int>(Server::largest_batch + 1)).dump())["error"]["code"], -32600);
}

TEST_F(McpServer, ACancelledCallNoLongerHoldsUpItsBatch) {
  initialize("2025-03-26");
  server.receive(R"([{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"hang"}},
                     {"jsonrpc":"2.0","id":2,"method":"ping"}])");
  EXPECT_TRUE(sent.empty());
  cancel(1);
  cancel(1);
  EXPECT_EQ(only_answer(), Json::parse(R"([{"jsonrpc":"2.0","id":2,"result":{}}])"));
}

TEST_F(McpServer, OpenCallsAreLimitedAndStoppedAtTheEnd) {
  initialize();
  for (std::size_t id = 0; id <= Server::most_open_calls; ++id) request(id, "tools/call", {{"name", "hang"}});
  ASSERT_EQ(sent.size(), 1);
  EXPECT_EQ(sent[0]["error"]["code"], -32603);
  server.finish({});
  server.finish(std::chrono::minutes(2));
  EXPECT_EQ(stopped, Server::most_open_calls);
}

TEST(McpInput, AnOverlongLineIsCutAndTheNextOnesAreWhole) {
  const TemporaryFolder folder;
  write_file(folder.path() / "input", "one\r\n\n" + std::string(200'000, 'x') + "\nlast");
  const Descriptor input(open((folder.path() / "input").c_str(), O_RDONLY));
  std::vector<std::string> lines;
  for_each_line(input.get(), 5, [&](std::string_view line) { lines.emplace_back(line); });
  EXPECT_THAT(lines, ElementsAre("one\r", "", "xxxxxx", "last"));
}

} // namespace
} // namespace cmutate::mcp
