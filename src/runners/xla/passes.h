// What XLA's pass pipelines say in their log.
#pragma once

#include "runners/description.h"

namespace rwfuzz::xla {

// These make them speak, which costs a tenth of a compilation.
std::vector<std::string> TracingEnvironment();

// Those that a module went through and can be compiled without, in order.
std::vector<Pass> OptionalPasses(absl::string_view log);

// Those that changed it.
std::vector<std::string> PassesThatActed(absl::string_view log);

std::string WithoutTrace(absl::string_view log);

}  // namespace rwfuzz::xla
