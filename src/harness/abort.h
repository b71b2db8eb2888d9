// How a fuzzer tells libFuzzer and ClusterFuzz that an oracle failed.
#pragma once

#include "absl/status/status.h"

namespace rwfuzz {

// Prints the lines that give the failure its identity, and aborts.
[[noreturn]] void AbortWithFailure(absl::string_view identity, absl::string_view evidence);
// The first line of the message is the identity.
void AbortOnFailure(const absl::Status& status);

}  // namespace rwfuzz
