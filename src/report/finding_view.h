// What the page shows of one finding, from its folder.
#pragma once

#include "campaign/summary.h"

namespace rwfuzz::report {

struct Picture {
  // Empty if there is no such program.
  std::string text;
  // Empty if it cannot be drawn.
  std::string svg;
};

struct FindingView {
  Picture before;
  Picture after;
  std::string evidence;
};

// One for each finding. A damaged file gives its error in place of its text.
std::vector<FindingView> LoadFindingViews(const Summary& summary, const Path& campaign,
                                          const Path& helpers);

}  // namespace rwfuzz::report
