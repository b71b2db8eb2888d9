#include <iostream>

#include "absl/strings/str_format.h"
#include "base/json.h"
#include "campaign/target.h"
#include "cli/commands.h"

namespace rwfuzz::cli {
namespace {

Json Describe(const TargetEntry& entry, const TargetOptions& options) {
  const absl::StatusOr<std::unique_ptr<Judge>> target = OpenJudge(entry.name, options);
  Json json = {{"name", std::string(entry.name)},
               {"dialect", std::string(entry.dialect)},
               {"summary", std::string(entry.summary)},
               {"available", target.ok()},
               {"defects", Json::array()}};
  // It is whatever --command or --python names.
  if (entry.is_users()) {
    json["available"] = true;
    return json;
  }
  if (!target.ok()) {
    json["reason"] = std::string(target.status().message());
    return json;
  }
  json["version"] = (*target)->description().version;
  if (!entry.is_reference()) json["tool"] = entry.find_tool(options).value_or("").string();
  const Rewriter description = DescribeTarget(entry.name, options).value_or(Rewriter());
  for (const Defect& defect : description.defects) {
    json["defects"].push_back({{"name", defect.name}, {"description", defect.description}});
  }
  return json;
}

void Print(const Json& target) {
  const auto text = [](const Json& json, const char* key) { return json.value(key, ""); };
  std::cout << absl::StrFormat("%s (%s): %s\n", text(target, "name"), text(target, "dialect"),
                               text(target, "summary"));
  if (target.contains("reason")) std::cout << "  not available: " << text(target, "reason") << "\n";
  if (target.contains("tool"))
    std::cout << "  version " << text(target, "version") << " at " << text(target, "tool") << "\n";
  for (const Json& defect : target["defects"]) {
    std::cout << absl::StrFormat("  --defect %-22s %s\n", text(defect, "name"),
                                 text(defect, "description"));
  }
}

}  // namespace

Result List(const TargetOptions& options, bool json) {
  Json targets = Json::array();
  for (const TargetEntry& entry : AllTargets()) targets.push_back(Describe(entry, options));
  if (json) {
    std::cout << Dump({{"targets", targets}}, 2);
  } else {
    for (const Json& target : targets) Print(target);
  }
  return Exit::kClean;
}

}  // namespace rwfuzz::cli
