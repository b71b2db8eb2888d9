// The window of reduce-window, select-and-scatter and convolution.
#pragma once

#include "dialects/hlo/operators/rows.h"

namespace rwfuzz::hlo {

// The lists of a window, each with an entry for each axis.
std::vector<AttributeRule> WindowAttributes(std::initializer_list<AttributeRule> others = {});

class Window {
 public:
  struct Axis {
    int64_t size = 1;
    int64_t stride = 1;
    int64_t low = 0;
    int64_t high = 0;
    int64_t lhs_dilate = 1;
    int64_t rhs_dilate = 1;

    int64_t Padded(int64_t input) const {
      return (input == 0 ? 0 : (input - 1) * lhs_dilate + 1) + low + high;
    }
    int64_t extent() const { return (size - 1) * rhs_dilate + 1; }
  };
  static constexpr int64_t kPadding = -1;

  // The node's, over an input of these sizes.
  static absl::StatusOr<Window> Of(const NodeView& view, Shape input);
  // One that fits. Unless it is `plain`, it may crop and dilate.
  static Window Draw(Draft& draft, Shape input, bool plain = false);

  Shape sizes() const;
  // How many places it has along each axis.
  Shape places() const;
  bool dilates() const;
  // For each of its elements at one place, in row-major order: the row-major offset in the input
  // that it covers, or kPadding.
  std::vector<int64_t> Covered(IntSpan place) const;

 private:
  Shape input_;
  std::vector<Axis> axes_;
};

}  // namespace rwfuzz::hlo
