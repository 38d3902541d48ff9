#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

struct HttpAnswer {
  /// Why no answer came; empty if one did.
  std::string failure;
  long status = 0;
  /// A very long body is truncated.
  std::string body;
  /// Where a redirect points. It is never followed.
  std::string redirect;
};

/// Throws unless libcurl can be loaded.
void require_http();

/// Each header is one line, without its end. Throws `Interrupted` after Ctrl-C.
HttpAnswer http_put(const std::string& url, const std::vector<std::string>& headers, std::string_view body,
                    std::chrono::milliseconds time_limit);

} // namespace cmutate
