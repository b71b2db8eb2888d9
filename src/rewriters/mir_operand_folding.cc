#include "rewriters/mir_operand_folding.h"

#include "contracts/contracts.h"
#include "rewriters/mir_operand_folding/ir.h"
#include "rewriters/mir_operand_folding/pass.h"

namespace rwfuzz {

Rewriter MirOperandFolding() {
  namespace folding = mir_folding;
  return {
      .name = "mir-operand-folding",
      .dialect = "mir",
      .rewrite = [pool = std::make_shared<folding::Pool>()](
                     const std::string& program,
                     RewriteContext& context) { return folding::Rewrite(program, *pool, context); },
      .exact = true,
      .idempotent = true,
      .rules = {folding::kFoldedImmediate, folding::kFoldedCopy, folding::kThroughSequence,
                folding::kCommuted, folding::kCopyToMove, folding::kFoldedConstants,
                folding::kFoldedIdentity, folding::kAcrossBlocks, folding::kFoldedSign,
                folding::kFoldedClamp, folding::kFoldedScale, folding::kErased,
                folding::kRefusedField, folding::kRefusedLiteral, folding::kRefusedBus,
                folding::kRefusedLiveFlag, folding::kRefusedLoopExit, folding::kRefusedModifier},
      .defects =
          {{folding::kLiveUseList, "walks a REG_SEQUENCE's use list while commuting relinks it"},
           {folding::kStaticSeenSet, "skips the instructions in a set that outlives the function"},
           {folding::kOrAllOnes, "folds x OR -1 to x"},
           {folding::kWrongSubregister, "takes a REG_SEQUENCE's half from the operand's position"},
           {folding::kIgnoreConstantBus, "does not count scalar operands"},
           {folding::kScalarPastLoopExit, "folds a lane's copy of a scalar past a loop's exit"},
           {folding::kClampOverNegation, "takes max(x, -x) for a clamp of x"},
           {folding::kSameHalfTwice, "takes one half of a 64-bit move for both sources"},
           {folding::kSplatAsWhole, "takes a pair of equal constants for one of them"}},
      .contract = kNoFoldLeft.name,
  };
}

}  // namespace rwfuzz
