#include "net/lab/report/report_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "net/base/user_text.hpp"
#include "net/platform/files.hpp"
#include "tickwire/types.hpp"

namespace tickwire {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t max_reports_file_bytes = 256 << 20;
constexpr int max_json_depth = 32;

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

// The parser has no limit of its own, and copies nested values by recursion.
void limit_depth(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_string = !in_string;
    if (in_string) continue;
    depth += int{letter == '{' || letter == '['} - int{letter == '}' || letter == ']'};
    if (depth > max_json_depth) throw Error{"it is nested too deeply for a report"};
  }
}

// Lists, such as the timeline, are skipped.
void flatten(const Json& json, const std::string& key, std::vector<Figure>& figures) {
  if (json.is_object()) {
    for (const auto& item : json.items()) {
      flatten(item.value(), key.empty() ? item.key() : key + '.' + item.key(), figures);
    }
  } else if (json.is_boolean()) {
    figures.push_back({key, json.get<bool>()});
  } else if (json.is_number()) {
    figures.push_back({key, json.get<double>()});
  }
}

}  // namespace

void lab::read_report_figures(const std::filesystem::path& file,
                              const std::function<void(const std::vector<Figure>&)>& use) {
  std::string place = file.string();
  try {
    const std::string text = read_small_file(file, max_reports_file_bytes);
    if (starts_as_utf16(text)) throw Error{"it is UTF-16; write it with --json FILE"};
    limit_depth(text);
    std::istringstream in{std::string{trim_user_text(text)}};

    int number = 1;
    do {
      place = fmt::format("report {} of {}", number++, file.string());
      Json json;
      in >> json;
      if (!json.is_object() || !json.contains("passed") || json["format"] != 1) {
        throw Error{"expected a report of format 1, as --json writes it"};
      }
      std::vector<Figure> figures;
      flatten(json, "", figures);
      use(figures);
    } while (!(in >> std::ws).eof());
  } catch (const Json::exception&) {
    throw UsageError{fmt::format("cannot read {}: expected JSON, as --json writes it", place)};
  } catch (const Error& error) {
    throw UsageError{fmt::format("cannot read {}: {}", place, error.what())};
  }
}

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
