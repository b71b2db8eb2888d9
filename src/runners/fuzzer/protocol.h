// How a fuzzer is asked to serve rwfuzz, and how it then says what it is and what it ran.
#pragma once

#include <algorithm>
#include <bit>

#include "absl/strings/string_view.h"
#include "runners/worker/message.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz {

inline constexpr absl::string_view kServeFlag = "--serve";
inline constexpr absl::string_view kDefectFlag = "--defect=";

// An edge has one feature for each power of two that its count reaches, up to 8.
inline constexpr uint32_t kFeaturesOfAnEdge = 8;
inline uint32_t EdgeFeature(uint32_t edge, uint8_t count) {
  return edge * kFeaturesOfAnEdge + std::min(std::bit_width(count) - 1, 3);
}
inline bool IsRepeatedEdge(uint32_t feature) { return feature % kFeaturesOfAnEdge != 0; }

Message GreetingOf(const Rewriter& rewriter);
// The rewriter without its functions.
Rewriter RewriterOf(const Message& greeting);

}  // namespace rwfuzz
