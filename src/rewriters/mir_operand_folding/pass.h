// Operand folding for AMDGPU machine IR, after the job of LLVM's si-fold-operands.
#pragma once

#include "rewriters/mir_operand_folding/ir.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz::mir_folding {

inline constexpr char kLiveUseList[] = "live-use-list";
inline constexpr char kStaticSeenSet[] = "static-seen-set";
inline constexpr char kOrAllOnes[] = "or-all-ones";
inline constexpr char kWrongSubregister[] = "wrong-subregister";
inline constexpr char kIgnoreConstantBus[] = "ignore-constant-bus";
inline constexpr char kScalarPastLoopExit[] = "scalar-past-loop-exit";
inline constexpr char kClampOverNegation[] = "clamp-over-negation";
inline constexpr char kSameHalfTwice[] = "same-half-twice";
inline constexpr char kSplatAsWhole[] = "splat-as-whole";

inline constexpr char kFoldedImmediate[] = "folded immediate";
inline constexpr char kFoldedCopy[] = "folded copy";
inline constexpr char kThroughSequence[] = "folded through REG_SEQUENCE";
inline constexpr char kCommuted[] = "commuted";
inline constexpr char kCopyToMove[] = "copy became move";
inline constexpr char kFoldedConstants[] = "folded constants";
inline constexpr char kFoldedIdentity[] = "folded identity";
inline constexpr char kAcrossBlocks[] = "folded across blocks";
inline constexpr char kFoldedSign[] = "folded sign into modifier";
inline constexpr char kFoldedClamp[] = "folded clamp";
inline constexpr char kFoldedScale[] = "folded scale into omod";
inline constexpr char kErased[] = "erased dead definition";
inline constexpr char kRefusedField[] = "refused: field";
inline constexpr char kRefusedLiteral[] = "refused: literal";
inline constexpr char kRefusedBus[] = "refused: constant bus";
inline constexpr char kRefusedLiveFlag[] = "refused: live flag";
inline constexpr char kRefusedLoopExit[] = "refused: loop exit";
inline constexpr char kRefusedModifier[] = "refused: modifier";

absl::StatusOr<std::string> Rewrite(absl::string_view program, Pool& pool, RewriteContext& context);

}  // namespace rwfuzz::mir_folding
