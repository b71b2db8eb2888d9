#include "dialects/onnx/newer_fields.h"

#include <algorithm>

#include "google/protobuf/descriptor.pb.h"
#include "google/protobuf/dynamic_message.h"
#include "google/protobuf/unknown_field_set.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {
namespace {

namespace protobuf = google::protobuf;

constexpr NewerField MetadataOf(const char* message, int number) {
  return {message, "metadata_props", number, "StringStringEntryProto"};
}

constexpr NewerField kNewerFields[] = {kNodeOverload,
                                       kFunctionDefaults,
                                       kFunctionValueInfo,
                                       kFunctionOverload,
                                       MetadataOf("ValueInfoProto", 4),
                                       MetadataOf("NodeProto", 9),
                                       MetadataOf("GraphProto", 16),
                                       MetadataOf("TensorProto", 16),
                                       MetadataOf("FunctionProto", 14)};

void DescribeIfMissing(const NewerField& field, protobuf::DescriptorProto& message) {
  using Described = protobuf::FieldDescriptorProto;
  if (std::ranges::count(message.field(), field.number, &Described::number) > 0) return;
  Described& added = *message.add_field();
  added.set_name(field.name);
  added.set_number(field.number);
  added.set_label(field.element != nullptr ? Described::LABEL_REPEATED : Described::LABEL_OPTIONAL);
  added.set_type(field.element != nullptr ? Described::TYPE_MESSAGE : Described::TYPE_STRING);
  if (field.element != nullptr) added.set_type_name(field.element);
}

const protobuf::Message* BuildModelWithNewerFields() {
  protobuf::FileDescriptorProto file;
  onnx::ModelProto::descriptor()->file()->CopyTo(&file);
  for (protobuf::DescriptorProto& message : *file.mutable_message_type()) {
    for (const NewerField& field : kNewerFields) {
      if (message.name() == field.message) DescribeIfMissing(field, message);
    }
  }
  // The prototype lives in these two.
  static auto* const kPool = new protobuf::DescriptorPool;
  static auto* const kFactory = new protobuf::DynamicMessageFactory;
  return kFactory->GetPrototype(kPool->BuildFile(file)->FindMessageTypeByName("ModelProto"));
}

}  // namespace

void AddField(const NewerField& field, const std::string& bytes, protobuf::Message& message) {
  protobuf::UnknownFieldSet fields;
  fields.AddLengthDelimited(field.number, bytes);
  std::string encoded;
  if (fields.SerializeToString(&encoded)) std::ignore = message.MergeFromString(encoded);
}

std::vector<std::string> EntriesOf(const NewerField& field, const protobuf::Message& message) {
  std::vector<std::string> entries;
  protobuf::UnknownFieldSet fields;
  if (!fields.ParseFromString(message.SerializeAsString())) return entries;
  for (int i = 0; i < fields.field_count(); ++i) {
    const protobuf::UnknownField& entry = fields.field(i);
    if (entry.number() == field.number && entry.type() == entry.TYPE_LENGTH_DELIMITED)
      entries.emplace_back(entry.length_delimited());
  }
  return entries;
}

const protobuf::Message& ModelWithNewerFields() {
  static const protobuf::Message* const kPrototype = BuildModelWithNewerFields();
  return *kPrototype;
}

}  // namespace rwfuzz::onnx_dialect
