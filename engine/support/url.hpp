#pragma once

#include <string>
#include <string_view>

namespace cmutate {

/// One segment of a URL's path, or a value in its query: all but letters, digits and `-._~` become `%XX`.
std::string url_encoded(std::string_view bytes);

/// Like `url_encoded`, but slashes stay.
std::string url_encoded_path(std::string_view bytes);

} // namespace cmutate
