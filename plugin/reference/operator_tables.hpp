#pragma once

#include <string>

namespace cmutate {

/// The end of the manual's page on operators, from its heading on.
std::string operator_tables();

} // namespace cmutate
