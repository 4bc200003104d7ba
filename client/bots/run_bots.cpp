#include "client/bots/run_bots.hpp"

#include <algorithm>
#include <iostream>
#include <memory>

#include "cli/config_folder.hpp"
#include "cli/encryption.hpp"
#include "cli/link_help.hpp"
#include "cli/program.hpp"
#include "client/bots/cube_crew.hpp"
#include "client/bots/light_crew.hpp"
#include "client/bots/report_file.hpp"
#include "client/bots/spectator_crew.hpp"

namespace bots {
namespace {

using namespace tickwire;

std::optional<SecretKey> key_or_guest() {
  try {
    return cli::user_key();
  } catch (const Error& error) {
    std::cerr << "tickwire-bots: playing as a guest: " << error.what() << '\n';
    return std::nullopt;
  }
}

void warn_if_unsafe(const ClientOptions& options, ServerSecurity security) {
  // Protocol 1 is no surprise if the user asked for it, and is refused if they ruled it out.
  if (options.encryption != Encryption::preferred || !options.server_key.empty()) {
    security.encrypted = true;
  }
  if (const std::optional<std::string> warning = cli::security_warning(security)) {
    std::cerr << "tickwire-bots: warning: " << *warning << '\n';
  }
}

Report play(const BotProgramOptions& options) {
  BotOptions bots = options.run;
  if (options.use_key) bots.client.key = key_or_guest();
  bots.on_security = [&](const ServerSecurity& security) { warn_if_unsafe(bots.client, security); };

  std::optional<std::string> resolve_error;
  try {
    bots.client.server = resolve(options.server);
  } catch (const Error& error) {
    // With no bots, the run ends at once and still produces a report.
    resolve_error = error.what();
    bots.count = 0;
  }

  const BotProfile profile{options.name, options.greeting, options.quiet};
  std::unique_ptr<Crew<cubes::Cubes>> crew;
  if (bots.client.spectate) {
    crew = std::make_unique<SpectatorCrew>(profile);
  } else if (bots.light > 0) {
    crew = std::make_unique<LightCrew>(profile, bots.count - bots.light);
  } else {
    crew = std::make_unique<CubeCrew>(profile);
  }
  const auto keep_going = [](Duration) { return !cli::stop_requested(); };
  Report report = run_bots(bots, *crew,
                           {.timeline = options.report.timeline,
                            .keep_going = keep_going,
                            .plots = !options.report.html.empty()});

  if (resolve_error) {
    report.failures.push_back(*resolve_error);
    std::ranges::find(report.figures, "clients", &Figure::key)->value =
        static_cast<std::uint64_t>(options.run.count);
  }
  return report;
}

}  // namespace

void run(const BotProgramOptions& options) {
  ReportFile json{options.report.json};
  ReportFile html{options.report.html};
  std::ostream& console = options.report.console();
  cli::print_link_notes(console, link_notes(options.run.client.link.up));
  // Each full bot needs a socket. If the limit is still too low, the bot that cannot open a socket
  // reports the reason.
  cli::raise_file_limit();
  cli::prefer_huge_pages(options.run.count);

  const Report report = play(options);
  json.write(to_json(report) + '\n');
  if (report.plots) html.write(to_html(report, "Bots on " + options.server.host));
  // If no bot joined, skip the empty summary so that the error stands out.
  if (report.number("joined") > 0) console << summary(report) << std::flush;
  if (!report.passed()) throw Error{report.first_trouble()};
}

}  // namespace bots
