// What rwfuzz and a fuzzer that serves it say to each other.
#pragma once

#include "rewriters/rewriter.h"
#include "targets/worker/wire.h"

namespace rwfuzz {

inline constexpr absl::string_view kServeFlag = "--serve";
inline constexpr absl::string_view kDefectFlag = "--defect=";

// A Rewriter without its code.
struct RewriterDescription {
  std::string name;
  std::string dialect;
  Promises promises;
  std::vector<std::string> rules;
  VersionRange versions;
  std::vector<Defect> defects;
};

struct RewriteReply {
  RewriteRun run;
  std::vector<uint32_t> features;
  std::vector<std::string> rules;
  double seconds = 0;
};

Message Encode(const Rewriter& rewriter);
absl::StatusOr<RewriterDescription> DecodeDescription(const Message& message);

Message Encode(RewriteReply reply);
absl::StatusOr<RewriteReply> DecodeReply(Message message);

}  // namespace rwfuzz
