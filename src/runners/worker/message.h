// The one message format of rwfuzz and its workers. This uses the standard library alone, so that a
// worker can load a compiler that brings its own abseil and protobuf.
//
// A message is a list of fields, each a key and a value. A key may repeat, and a value may be a
// message. Each key, each value and the whole follow their size, as 8 bytes. Numbers are text.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rwfuzz {

// The worker's end of the socket.
inline constexpr int kWorkerSocket = 3;
// A greeting has this under "protocol".
inline constexpr char kProtocol[] = "rwfuzz 2";

class Message {
 public:
  Message() = default;
  explicit Message(std::string bytes) : bytes_(std::move(bytes)) {}

  const std::string& bytes() const { return bytes_; }

  Message& Add(std::string_view key, std::string_view value);
  Message& Add(std::string_view key, const Message& inner) { return Add(key, inner.bytes_); }
  Message& AddNumber(std::string_view key, double number);
  // Adds the key with no value if `set`.
  Message& AddFlag(std::string_view key, bool set) { return set ? Add(key, "") : *this; }
  Message& AddEach(std::string_view key, const std::vector<std::string>& values);
  // For one value that may be too large to copy. It must outlive the message, and only Send sees
  // it.
  Message& Lend(std::string_view key, std::string_view value);

  bool Has(std::string_view key) const { return First(key).has_value(); }
  // The first. Empty or zero if there is none.
  std::string_view View(std::string_view key) const { return First(key).value_or(""); }
  std::string Get(std::string_view key) const { return std::string(View(key)); }
  double Number(std::string_view key) const;
  std::vector<std::string> Each(std::string_view key) const;
  std::vector<Message> Inner(std::string_view key) const;

 private:
  friend bool Send(int socket, const Message& message);

  std::optional<std::string_view> First(std::string_view key) const;
  std::vector<std::string_view> Find(std::string_view key) const;

  std::string bytes_;
  std::string_view lent_key_;
  std::string_view lent_value_;
};

// Both fail once the other side is gone.
bool Send(int socket, const Message& message);
std::optional<Message> Receive(int socket);

// For long lists of numbers, as they lie in memory.
template <typename T>
std::string Pack(const std::vector<T>& items) {
  return items.empty()
             ? ""
             : std::string(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
}

template <typename T>
std::vector<T> Unpack(std::string_view bytes) {
  std::vector<T> items(bytes.size() / sizeof(T));
  bytes.copy(reinterpret_cast<char*>(items.data()), items.size() * sizeof(T));
  return items;
}

}  // namespace rwfuzz
