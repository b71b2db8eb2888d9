#include "runners/ort/worker/values.h"

#include <algorithm>
#include <vector>

namespace rwfuzz::ort {
namespace {

struct ElementType {
  std::string_view name;
  // Zero for a string, and for one that rwfuzz keeps opaque.
  size_t bits;
};

// By ONNX's code.
constexpr ElementType kElementTypes[] = {{"no value", 0},
                                         {"float32", 32},
                                         {"uint8", 8},
                                         {"int8", 8},
                                         {"uint16", 16},
                                         {"int16", 16},
                                         {"int32", 32},
                                         {"int64", 64},
                                         {"object", 0},
                                         {"bool", 8},
                                         {"float16", 16},
                                         {"float64", 64},
                                         {"uint32", 32},
                                         {"uint64", 64},
                                         {"complex64", 0},
                                         {"complex128", 0},
                                         {"bfloat16", 16},
                                         {"float8_e4m3fn", 8},
                                         {"float8_e4m3fnuz", 8},
                                         {"float8_e5m2", 8},
                                         {"float8_e5m2fnuz", 8},
                                         {"uint4", 4},
                                         {"int4", 4},
                                         {"float4_e2m1fn", 4},
                                         {"float8_e8m0fnu", 8},
                                         {"uint2", 2},
                                         {"int2", 2}};
constexpr int kString = 8;

// The runtime makes a tensor by ONNX's code, but tells its type by a list that lacks f8e8m0.
int OnnxCode(int told) {
  constexpr int kLacking = 24;
  return told < kLacking ? told : told + 1;
}

// A message gives each element a byte at least, where the runtime packs them.
std::string Packed(std::string bytes, size_t bits) {
  if (bits >= 8) return bytes;
  std::string packed((bytes.size() * bits + 7) / 8, '\0');
  for (size_t i = 0; i < bytes.size(); ++i)
    packed[i * bits / 8] =
        static_cast<char>(packed[i * bits / 8] | (bytes[i] & ((1 << bits) - 1)) << (i * bits % 8));
  return packed;
}

std::string Unpacked(const char* data, size_t count, size_t bits) {
  if (bits >= 8) return {data, count * bits / 8};
  std::string bytes(count, '\0');
  for (size_t i = 0; i < count; ++i)
    bytes[i] = static_cast<char>(data[i * bits / 8] >> (i * bits % 8) & ((1 << bits) - 1));
  return bytes;
}

api::Allocator* AllocatorOf(const Library& library) {
  api::Allocator* allocator = nullptr;
  library.Call(api::kDefaultAllocator, &allocator);
  return allocator;
}

Owned<api::Value> UploadSequence(const Library& library, const Message& sequence) {
  std::vector<Owned<api::Value>> owners;
  std::vector<api::Value*> items;
  for (const Message& item : sequence.Inner("item"))
    items.push_back(owners.emplace_back(Upload(library, item)).get());
  api::Value* value = nullptr;
  library.Call(api::kNewContainer, items.data(), items.size(), api::kSequence, &value);
  return {value, library.Function(api::kReleaseValue)};
}

Message DownloadSequence(const Library& library, api::Value* value) {
  Message sequence;
  size_t count = 0;
  library.Call(api::kItemCount, value, &count);
  for (size_t i = 0; i < count; ++i) {
    api::Value* item = nullptr;
    library.Call(api::kItem, value, static_cast<int>(i), AllocatorOf(library), &item);
    const Owned<api::Value> owner(item, library.Function(api::kReleaseValue));
    sequence.Add("item", Download(library, item));
  }
  return sequence.Add("type", "sequence");
}

void DownloadStrings(const Library& library, api::Value* value, size_t count, Message& tensor) {
  size_t size = 0;
  library.Call(api::kStringBytes, value, &size);
  std::string bytes(size, '\0');
  std::vector<size_t> starts(count + 1, size);
  library.Call(api::kStrings, value, bytes.data(), size, starts.data(), count);
  for (size_t i = 0; i < count; ++i)
    tensor.Add("text", bytes.substr(starts[i], starts[i + 1] - starts[i]));
}

}  // namespace

Owned<api::Value> Upload(const Library& library, const Message& value) {
  if (value.Get("type") == "sequence") return UploadSequence(library, value);
  std::vector<int64_t> sizes;
  for (const std::string& size : value.Each("size")) sizes.push_back(std::stoll(size));
  const auto code = static_cast<int>(
      std::ranges::find(kElementTypes, value.Get("type"), &ElementType::name) - kElementTypes);
  api::Value* made = nullptr;
  library.Call(api::kNewTensor, AllocatorOf(library), sizes.data(), sizes.size(), code, &made);
  Owned<api::Value> tensor(made, library.Function(api::kReleaseValue));
  if (code == kString) {
    const std::vector<std::string> texts = value.Each("text");
    std::vector<const char*> pointers(texts.size());
    std::ranges::transform(texts, pointers.begin(), &std::string::c_str);
    library.Call(api::kSetStrings, made, pointers.data(), pointers.size());
    return tensor;
  }
  void* data = nullptr;
  library.Call(api::kTensorData, made, &data);
  std::ranges::copy(Packed(value.Get("bytes"), kElementTypes[code].bits), static_cast<char*>(data));
  return tensor;
}

Message Download(const Library& library, api::Value* value) {
  Message tensor;
  int has_value = static_cast<int>(value != nullptr);
  if (value != nullptr && library.has_optionals()) library.Call(api::kHasValue, value, &has_value);
  if (has_value == 0) return tensor.Add("type", "nothing");
  int kind = 0;
  library.Call(api::kKindOfValue, value, &kind);
  if (kind != api::kTensor)
    return kind == api::kSequence ? DownloadSequence(library, value)
                                  : tensor.Add("type", "no tensor");
  api::TypeAndShape* info = nullptr;
  library.Call(api::kTypeAndShape, value, &info);
  const Owned<api::TypeAndShape> owner(info, library.Function(api::kReleaseTypeAndShape));
  int code = 0;
  size_t rank = 0;
  size_t count = 0;
  library.Call(api::kElementType, info, &code);
  code = OnnxCode(code);
  if (code >= std::ssize(kElementTypes))
    return tensor.Add("type", "element type " + std::to_string(code));
  const ElementType& type = kElementTypes[code];
  library.Call(api::kRank, info, &rank);
  std::vector<int64_t> sizes(rank);
  library.Call(api::kSizes, info, sizes.data(), rank);
  library.Call(api::kElementCount, info, &count);
  tensor.Add("type", type.name);
  for (const int64_t size : sizes) tensor.Add("size", std::to_string(size));
  if (code == kString) DownloadStrings(library, value, count, tensor);
  if (count * type.bits == 0) return tensor;
  void* data = nullptr;
  library.Call(api::kTensorData, value, &data);
  return tensor.Add("bytes", Unpacked(static_cast<char*>(data), count, type.bits));
}

}  // namespace rwfuzz::ort
