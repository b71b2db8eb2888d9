// TopK as GPU libraries do it: count digits from the top down to find the k-th element, then
// gather.
#pragma once

#include "rwfuzz/rewriter.h"
#include "tensor/dtype.h"

namespace rwfuzz::topk_folding {

struct Selection {
  DType dtype = DType::kF32;
  // The elements' bits in memory, row after row.
  std::vector<uint64_t> elements;
  int64_t row_size = 0;
  int64_t k = 0;
  bool largest = true;
};

// For each row, the positions of its first k elements in order. Equal ones go by position.
std::vector<int64_t> SelectTopK(const Selection& selection, RewriteContext& context);

}  // namespace rwfuzz::topk_folding
