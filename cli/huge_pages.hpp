#pragma once

namespace cli {

/// For a program that is about to serve or play so many clients, on this thread. It visits each
/// one's state in turn, and with small pages most visits begin by missing the TLB. Does nothing for
/// a few, or where the system has no transparent huge pages.
void prefer_huge_pages(int clients);

}  // namespace cli
