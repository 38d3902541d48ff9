#include "adapters/ctest/resources.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>

namespace cmutate {

Resources::Resources(const std::optional<Path>& specification) {
  if (!specification) return;
  by_type_.emplace();
  try {
    const auto document = nlohmann::json::parse(read_file(*specification), nullptr, true, true);
    for (const nlohmann::json& socket : document.at("local"))
      for (const auto& type : socket.items())
        for (const nlohmann::json& resource : type.value())
          (*by_type_)[type.key()].push_back(
              {resource.at("id").get<std::string>(), resource.value("slots", 1U)});
  } catch (const nlohmann::json::exception& error) {
    throw Error(fmt::format("{} is no resource specification: {}", specification->string(), error.what()),
                "Correct the file, or unset CTEST_RESOURCE_SPEC_FILE.");
  }
}

std::optional<EnvironmentChanges> Resources::allocate(const std::vector<ResourceGroup>& groups) const {
  if (!by_type_) return EnvironmentChanges();
  EnvironmentChanges variables = {{"CTEST_RESOURCE_GROUP_COUNT", std::to_string(groups.size())}};
  auto unused = *by_type_;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::map<std::string, std::vector<std::string>> shares;
    for (const ResourceNeed& need : groups[group]) {
      std::vector<Resource>& candidates = unused[need.type];
      const auto roomiest = std::ranges::max_element(candidates, {}, &Resource::slots);
      if (roomiest == candidates.end() || roomiest->slots < need.slots) return std::nullopt;
      roomiest->slots -= need.slots;
      shares[need.type].push_back(fmt::format("id:{},slots:{}", roomiest->id, need.slots));
    }
    std::vector<std::string> types;
    for (const auto& [type, share] : shares) {
      types.push_back(type);
      variables[fmt::format("CTEST_RESOURCE_GROUP_{}_{}", group, llvm::StringRef(type).upper())] =
          join(share, ";");
    }
    variables[fmt::format("CTEST_RESOURCE_GROUP_{}", group)] = join(types, ",");
  }
  return variables;
}

} // namespace cmutate
