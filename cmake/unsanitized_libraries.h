// Comes before every sanitized source. Under ASan, abseil's and protobuf's headers change their
// containers' layout and poison their spare room, which the prebuilt halves of those libraries know
// nothing of. Both ask this one macro.
#pragma once

#if __has_include("absl/base/config.h")
#include "absl/base/config.h"
#undef ABSL_HAVE_ADDRESS_SANITIZER
#endif
