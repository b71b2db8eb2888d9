// How a fuzzer is asked to serve rwfuzz, and how it then says what it is.
#pragma once

#include "absl/strings/string_view.h"
#include "runners/worker/message.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz {

inline constexpr absl::string_view kServeFlag = "--serve";
inline constexpr absl::string_view kDefectFlag = "--defect=";

Message GreetingOf(const Rewriter& rewriter);
// The rewriter without its functions.
Rewriter RewriterOf(const Message& greeting);

}  // namespace rwfuzz
