#include "targets/in_process/protocol.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

namespace rwfuzz {
namespace {

constexpr size_t kDescriptionFields = 8;
constexpr size_t kReplyFields = 9;

std::vector<std::string> Lines(const std::string& text) {
  return absl::StrSplit(text, '\n', absl::SkipEmpty());
}

}  // namespace

Message Encode(const Rewriter& rewriter) {
  const Limits& limits = rewriter.limits;
  Message message = {absl::StrCat(kProtocolName, kProtocolVersion),
                     rewriter.name,
                     rewriter.dialect,
                     Pack(std::vector<int>{rewriter.exact, rewriter.idempotent, rewriter.may_refuse,
                                           limits.min_opset, limits.max_opset}),
                     absl::StrJoin(limits.operators, "\n"),
                     absl::StrJoin(limits.types, "\n"),
                     limits.version,
                     absl::StrJoin(rewriter.rules, "\n")};
  for (const Defect& defect : rewriter.defects)
    message.insert(message.end(), {defect.name, defect.description});
  return message;
}

absl::StatusOr<Rewriter> DecodeDescription(const Message& message) {
  if (message.size() < kDescriptionFields ||
      message[0] != absl::StrCat(kProtocolName, kProtocolVersion)) {
    return Invalid("the fuzzer was built with another version of rwfuzz");
  }
  const std::vector<int> numbers = Unpack<int>(message[3]);
  Rewriter rewriter = {
      .name = message[1],
      .dialect = message[2],
      .exact = numbers.at(0) != 0,
      .idempotent = numbers.at(1) != 0,
      .may_refuse = numbers.at(2) != 0,
      .limits = {Lines(message[4]), Lines(message[5]), numbers.at(3), numbers.at(4), message[6]},
      .rules = Lines(message[7])};
  for (size_t i = kDescriptionFields; i + 1 < message.size(); i += 2)
    rewriter.defects.push_back({message[i], message[i + 1]});
  return rewriter;
}

Message Encode(RewriteReply reply) {
  Message message;
  RewriteRun& run = reply.run;
  for (std::string* field :
       {&run.refusal, &run.output, &run.repeated, &run.reapplied, &run.violation}) {
    message.push_back(std::move(*field));
  }
  message.insert(message.end(),
                 {Pack(reply.features), absl::StrJoin(reply.rules, "\n"),
                  Pack(std::vector{reply.seconds}), run.refused_rightly ? "refused" : ""});
  return message;
}

absl::StatusOr<RewriteReply> DecodeReply(Message message) {
  if (message.size() != kReplyFields || message[7].size() != sizeof(double)) {
    return absl::DataLossError("the fuzzer sent a damaged reply");
  }
  return RewriteReply{{std::move(message[0]), std::move(message[1]), std::move(message[2]),
                       std::move(message[3]), std::move(message[4]), !message[8].empty()},
                      Unpack<uint32_t>(message[5]),
                      Lines(message[6]),
                      Unpack<double>(message[7])[0]};
}

}  // namespace rwfuzz
