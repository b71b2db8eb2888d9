#include "targets/in_process/protocol.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace rwfuzz {
namespace {

constexpr char kProtocol[] = "rewriter 2";
constexpr size_t kDescriptionFields = 7;
constexpr size_t kReplyFields = 9;

std::vector<std::string> Lines(const std::string& text) {
  return absl::StrSplit(text, '\n', absl::SkipEmpty());
}

}  // namespace

Message Encode(const Rewriter& rewriter) {
  Message message = {kProtocol,
                     rewriter.name,
                     std::string(rewriter.dialect->name()),
                     rewriter.promises.exact ? "exact" : "",
                     rewriter.promises.idempotent ? "idempotent" : "",
                     absl::StrJoin(rewriter.rules, "\n"),
                     Pack(std::vector{rewriter.Versions()})};
  for (const Defect& defect : rewriter.defects)
    message.insert(message.end(), {defect.name, defect.description});
  return message;
}

absl::StatusOr<RewriterDescription> DecodeDescription(const Message& message) {
  if (message.size() < kDescriptionFields || message[0] != kProtocol) {
    return Invalid("the fuzzer was built with another version of rwfuzz");
  }
  RewriterDescription description = {message[1],
                                     message[2],
                                     {!message[3].empty(), !message[4].empty()},
                                     Lines(message[5]),
                                     Unpack<VersionRange>(message[6]).at(0)};
  for (size_t i = kDescriptionFields; i + 1 < message.size(); i += 2) {
    description.defects.push_back({message[i], message[i + 1]});
  }
  return description;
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
