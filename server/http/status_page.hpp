// /status: who plays, and where.
#pragma once

#include "server/http/web_server.hpp"
#include "server/vitals.hpp"

namespace hosting {

Page status_page(const Vitals& vitals);

}  // namespace hosting
