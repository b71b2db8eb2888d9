#include "targets/ort/protocol.h"

#include <type_traits>

namespace rwfuzz::ort {
namespace {

// Each struct lists its fields once, for both directions.
template <typename Archive>
void Fields(Archive& archive, RawTensor& tensor) {
  archive(tensor.name, tensor.type, tensor.shape, tensor.bytes);
}

template <typename Archive>
void Fields(Archive& archive, RunResult& run) {
  archive(run.error, run.outputs);
}

template <typename Archive>
void Fields(Archive& archive, Request& request) {
  archive(request.model, request.optimize, request.disabled, request.wants_optimized_model,
          request.input_sets);
}

template <typename Archive>
void Fields(Archive& archive, Reply& reply) {
  archive(reply.load_error, reply.lacks_kernel, reply.fired, reply.optimized_model, reply.runs,
          reply.seconds);
}

// Moves values into the fields of a message, or out of them.
template <bool kWriting>
class Archive {
 public:
  explicit Archive(Message& message) : message_(message) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (Transfer(values), ...);
  }

 private:
  void Transfer(std::string& text) {
    if (kWriting) {
      message_.push_back(std::move(text));
    } else {
      text = next_ < message_.size() ? std::move(message_[next_++]) : "";
    }
  }

  void Transfer(std::vector<int64_t>& numbers) {
    std::string bytes = Pack(numbers);
    Transfer(bytes);
    if (!kWriting) numbers = Unpack<int64_t>(bytes);
  }

  template <typename Item>
  void Transfer(std::vector<Item>& items) {
    size_t count = items.size();
    Transfer(count);
    if (!kWriting) items.resize(std::min(count, message_.size()));
    for (Item& item : items) Transfer(item);
  }

  template <typename Value>
  void Transfer(Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
      std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
      Transfer(bytes);
      if (!kWriting && bytes.size() == sizeof value)
        std::memcpy(&value, bytes.data(), sizeof value);
    } else {
      Fields(*this, value);
    }
  }

  Message& message_;
  size_t next_ = 0;
};

template <typename Value>
Message ToMessage(Value& value) {
  Message message;
  Archive<true>{message}(value);
  return message;
}

template <typename Value>
Value FromMessage(Message& message) {
  Value value;
  Archive<false>{message}(value);
  return value;
}

}  // namespace

Message Encode(Request request) { return ToMessage(request); }
Request DecodeRequest(Message message) { return FromMessage<Request>(message); }
Message Encode(Reply reply) { return ToMessage(reply); }
Reply DecodeReply(Message message) { return FromMessage<Reply>(message); }

}  // namespace rwfuzz::ort
