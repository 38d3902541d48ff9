#include "adapters/dashboard/http.hpp"

#include "engine/os/linux/interrupt.hpp"
#include "engine/support/error.hpp"

#include <curl/curl.h>

#include <array>
#include <dlfcn.h>
#include <memory>

namespace cmutate {
namespace {

constexpr std::size_t longest_answer = 1 << 16;
constexpr long connect_seconds = 30;

/// libcurl is loaded on first use: linking it and its thirty dependencies would slow the start of every
/// command.
class Libcurl {
  static void* load() {
    void* library = dlopen("libcurl.so.4", RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr)
      throw Error(std::string("cannot load libcurl: ") + dlerror(),
                  "Install it; on Debian, the package is libcurl4.");
    return library;
  }

  template <typename Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library_, name));
  }

  void* library_ = load();

public:
  static const Libcurl& get() {
    static const Libcurl loaded;
    return loaded;
  }

  decltype(curl_easy_init)* init = find<decltype(curl_easy_init)>("curl_easy_init");
  decltype(curl_easy_setopt)* set = find<decltype(curl_easy_setopt)>("curl_easy_setopt");
  decltype(curl_easy_perform)* perform = find<decltype(curl_easy_perform)>("curl_easy_perform");
  decltype(curl_easy_getinfo)* info = find<decltype(curl_easy_getinfo)>("curl_easy_getinfo");
  decltype(curl_easy_strerror)* describe = find<decltype(curl_easy_strerror)>("curl_easy_strerror");
  decltype(curl_easy_cleanup)* clean_up = find<decltype(curl_easy_cleanup)>("curl_easy_cleanup");
  decltype(curl_slist_append)* append = find<decltype(curl_slist_append)>("curl_slist_append");
  decltype(curl_slist_free_all)* free_list = find<decltype(curl_slist_free_all)>("curl_slist_free_all");
};

std::size_t keep_answer(char* bytes, std::size_t /*one*/, std::size_t count, void* body) {
  auto& kept = *static_cast<std::string*>(body);
  if (kept.size() < longest_answer) kept.append(bytes, count);
  return count;
}

int stop_if_interrupted(void*, curl_off_t, curl_off_t, curl_off_t, curl_off_t) try {
  check_interrupt();
  return 0;
} catch (const Interrupted&) {
  return 1;
}

} // namespace

void require_http() {
  Libcurl::get();
}

HttpAnswer http_put(const std::string& url, const std::vector<std::string>& headers, std::string_view body,
                    std::chrono::milliseconds time_limit) {
  const Libcurl& curl = Libcurl::get();
  HttpAnswer answer;
  std::array<char, CURL_ERROR_SIZE> failure{};
  // An empty Expect header avoids the wait for "100 Continue".
  const std::unique_ptr<curl_slist, decltype(curl.free_list)> lines(curl.append(nullptr, "Expect:"),
                                                                    curl.free_list);
  const std::unique_ptr<CURL, decltype(curl.clean_up)> transfer(curl.init(), curl.clean_up);
  if (!lines || !transfer) return {.failure = "libcurl could not start"};
  for (const std::string& header : headers) curl.append(lines.get(), header.c_str());

  const auto set = [&](CURLoption option, auto value) { curl.set(transfer.get(), option, value); };
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_CUSTOMREQUEST, "PUT");
  set(CURLOPT_HTTPHEADER, lines.get());
  set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
  set(CURLOPT_POSTFIELDS, body.begin());
  set(CURLOPT_FOLLOWLOCATION, 0L); // it would send our headers to the other host too
  set(CURLOPT_CONNECTTIMEOUT, connect_seconds);
  set(CURLOPT_TIMEOUT_MS, static_cast<long>(time_limit.count()));
  set(CURLOPT_WRITEFUNCTION, keep_answer);
  set(CURLOPT_WRITEDATA, &answer.body);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, stop_if_interrupted);
  set(CURLOPT_ERRORBUFFER, failure.data());

  const CURLcode code = curl.perform(transfer.get());
  check_interrupt();
  curl.info(transfer.get(), CURLINFO_RESPONSE_CODE, &answer.status);
  // A server that refuses may hang up while the body is still being sent.
  if (code != CURLE_OK && answer.status < 300)
    return {.failure = failure.front() == '\0' ? curl.describe(code) : failure.data()};
  const char* redirect = nullptr;
  curl.info(transfer.get(), CURLINFO_REDIRECT_URL, &redirect);
  if (redirect != nullptr) answer.redirect = redirect;
  return answer;
}

} // namespace cmutate
