#include "campaign/cores.h"

#include <sched.h>

namespace rwfuzz {
namespace {

// A refusal costs only speed.
void RunOn(absl::Span<const int> cores) {
  if (cores.empty()) return;
  cpu_set_t set = {};
  for (const int core : cores) CPU_SET(core, &set);
  sched_setaffinity(0, sizeof set, &set);
}

}  // namespace

std::vector<int> AllowedCores() {
  std::vector<int> cores;
  cpu_set_t set = {};
  if (sched_getaffinity(0, sizeof set, &set) != 0) return cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &set)) cores.push_back(core);
  }
  return cores;
}

ScopedAffinity::ScopedAffinity(absl::Span<const int> cores) { RunOn(cores); }

ScopedAffinity::~ScopedAffinity() { RunOn(before_); }

}  // namespace rwfuzz
