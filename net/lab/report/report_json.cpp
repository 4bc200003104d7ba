// Writes a report as JSON.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "tickwire/report.hpp"

namespace tickwire {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Figure::Value& value) {
  return std::visit(
      []<typename Held>(const Held& held) {
        if constexpr (std::is_same_v<Held, std::monostate>) {
          return Json{};
        } else {
          return Json(held);
        }
      },
      value);
}

// Each dot in a key opens an object.
Json json_of(const std::vector<Figure>& figures) {
  Json root = Json::object();
  for (const auto& [key, value] : figures) {
    Json* place = &root;
    for (std::size_t start = 0; start < key.size();) {
      const std::size_t end = std::min(key.find('.', start), key.size());
      place = &(*place)[key.substr(start, end - start)];
      start = end + 1;
    }
    *place = json_of(value);
  }
  return root;
}

}  // namespace

std::string to_json(const Report& report) {
  Json json = json_of(report.figures);

  Json& expectations = json["expectations"] = Json::array();
  for (const Verdict& verdict : report.verdicts) {
    expectations.push_back({{"check", verdict.check},
                            {"held", verdict.held},
                            {"value", json_of(verdict.value)},
                            {"bound", json_of(verdict.bound)}});
  }
  json["failures"] = report.failures;
  json["passed"] = report.passed();
  for (const std::vector<Figure>& second : report.timeline) {
    json["timeline"].push_back(json_of(second));
  }

  // A refusal's text comes from the server, and need not be UTF-8.
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tickwire
