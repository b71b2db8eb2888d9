// Reads a tensor between its elements.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "tensor/arithmetic.h"
#include "tensor/shape.h"

namespace rwfuzz::kernels {

// The elements along one axis that make up a sample, each with its share.
struct Taps {
  struct Tap {
    int64_t index;
    double weight;
  };
  absl::InlinedVector<Tap, 6> taps;
  // How far each weight may be off. Infinite if nothing can be said.
  double slack = 0;
};

struct Filter {
  bool cubic = false;
  double cubic_coefficient = -0.75;
  // Below one, the filter is that much wider.
  double narrowing = 1;
};

// Around a coordinate that may be `error` off. The indices may lie outside the axis.
Taps FilterTaps(const Filter& filter, double coordinate, double error);
Taps NearestTap(double (*round)(double), double coordinate, double error);
void Normalize(Taps& taps);
void DropOutside(int64_t size, Taps& taps);
void Clamp(int64_t size, Taps& taps);

// `element` gets a row-major offset in `shape`, inside which all taps must lie.
Element Sample(const Arithmetic& math, absl::Span<const Taps* const> axes, IntSpan shape,
               absl::FunctionRef<Element(int64_t)> element);

}  // namespace rwfuzz::kernels
