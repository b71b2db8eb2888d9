#include "graph/tokens.h"

#include "base/hash.h"
#include "graph/fingerprint.h"

namespace rwfuzz {

// Two undefined values are equal only if they come about in the same way.
uint64_t Tokens::DerivationOf(ValueId id) {
  if (derivations_.empty()) derivations_ = Derivations(graph_);
  return derivations_[id];
}

void Tokens::Store(const Node& node, bool random, uint64_t place) {
  const bool known = node.op != nullptr && !random;
  Hasher whole;
  Hasher known_part;
  Hasher opaque_part;
  whole.Add(graph_.VersionOf(node)).Add(Meaning(node));
  if (node.has_effect()) whole.Add(++effects_);
  (known ? known_part : opaque_part).Add(Meaning(node));
  // A known operator may commute.
  uint64_t opaque_operands = 0;
  for (size_t i = 0; i < node.operands.size(); ++i) {
    if (!node.operands[i].present()) continue;
    const Computed& operand = execution_.values[node.operands[i].value];
    const bool undefined = operand.undefined || (operand.tensor && operand.tensor->has_unknown());
    const uint64_t token = undefined        ? DerivationOf(node.operands[i].value)
                           : operand.tensor ? operand.tensor->Digest()
                                            : operand.token;
    whole.Add(i).Add(token);
    if (operand.tensor || undefined) {
      (known || undefined ? known_part : opaque_part).Add(i).Add(token);
    } else {
      known_part.Add(operand.known_part);
      opaque_operands += known ? operand.opaque_part : StableHash(i, operand.opaque_part);
    }
  }
  ForEachResult(node, [&](ValueId id) {
    const uint64_t name = random ? StableHash(graph_[id].name, place) : 0;
    Computed& entry = execution_.values[id] = {};
    entry.token = whole.Add(name).value();
    entry.known_part = known ? known_part.Add(name).value() : known_part.value();
    entry.opaque_part = opaque_operands + (known ? 0 : opaque_part.Add(name).value());
  });
}

}  // namespace rwfuzz
