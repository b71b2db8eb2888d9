// What rwfuzz and a fuzzer that serves it say to each other.
#pragma once

#include "oracle/rewrite_oracle.h"
#include "rwfuzz/rewriter.h"
#include "targets/worker/wire.h"

namespace rwfuzz {

// A program without this text in it is no fuzzer of ours.
inline constexpr char kProtocolName[] = "rwfuzz rewriter protocol ";
inline constexpr int kProtocolVersion = 1;

inline constexpr absl::string_view kServeFlag = "--serve";
inline constexpr absl::string_view kDefectFlag = "--defect=";

struct RewriteReply {
  RewriteRun run;
  std::vector<uint32_t> features;
  std::vector<std::string> rules;
  double seconds = 0;
};

Message Encode(const Rewriter& rewriter);
// The rewriter without its functions.
absl::StatusOr<Rewriter> DecodeDescription(const Message& message);

Message Encode(RewriteReply reply);
absl::StatusOr<RewriteReply> DecodeReply(Message message);

}  // namespace rwfuzz
