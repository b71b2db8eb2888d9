// The windows that convolutions and pools slide over tensors of the form [batch, channel,
// space...].
#pragma once

#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/contraction.h"

namespace rwfuzz::onnx_dialect {

struct Sliding {
  kernels::Window window;
  Shape result_space;
};

inline IntSpan SpaceOf(const Shape& shape) { return IntSpan(shape).subspan(2); }
Shape ImageShape(int64_t batch, int64_t channels, Shape space);

// Of the first operand.
absl::Status CheckImage(const NodeView& node);
// The strides, dilations and pads of a window of these sizes.
absl::StatusOr<kernels::Window> WindowOf(const NodeView& node, IntSpan sizes);
// Over `space`, or the first operand's.
absl::StatusOr<Sliding> Slide(const NodeView& node, IntSpan sizes, IntSpan space);
absl::StatusOr<Sliding> Slide(const NodeView& node, IntSpan sizes);
// The same for a convolution, whose filter is the second operand.
absl::StatusOr<Sliding> SlideFilter(const NodeView& node);
int64_t ConvolutionWork(const Shape& filter);

Type TakeImage(Draft& d);
// Draws the window's attributes, and gives its sizes.
Ints DrawWindow(Draft& d, IntSpan space);
// The same and the groups, and gives the filter's shape.
Shape DrawFilter(Draft& d, const Type& image);

std::vector<AttributeRule> WindowAttributes(std::vector<AttributeRule> own);
std::vector<AttributeRule> ConvolutionAttributes(std::vector<AttributeRule> own = {});

}  // namespace rwfuzz::onnx_dialect
