// Strings as elements. An element holds a hash of its text, so that every kernel that moves or
// compares elements serves strings too. The texts stay in one table for the life of the process.
#pragma once

#include "tensor/element.h"

namespace rwfuzz {

// The empty string is the default Element.
Element TextElement(absl::string_view text);
absl::string_view TextOf(const Element& element);

}  // namespace rwfuzz
