#include "runners/worker/message.h"

#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <span>
#include <string_view>

namespace rwfuzz {
namespace {

// Beyond any program with its inputs. A longer message is the babble of a damaged worker.
constexpr uint64_t kMaxMessageBytes = uint64_t{1} << 33;

// Most messages then never move.
constexpr size_t kUsualBytes = 900;

std::string_view BytesOf(const uint64_t& size) {
  return {reinterpret_cast<const char*>(&size), sizeof size};
}

void AppendSized(std::string_view part, std::string& bytes) {
  const uint64_t size = part.size();
  // The fields that follow a large one must not make it move.
  if (bytes.empty() || size > bytes.capacity())
    bytes.reserve(bytes.size() + size + size / 4 + kUsualBytes);
  bytes.append(BytesOf(size)).append(part);
}

// A damaged part ends the message.
std::string_view TakeSized(std::string_view& rest) {
  uint64_t size = 0;
  if (rest.size() >= sizeof size) std::memcpy(&size, rest.data(), sizeof size);
  rest.remove_prefix(std::min(sizeof size, rest.size()));
  const std::string_view part = rest.substr(0, size);
  rest.remove_prefix(part.size());
  return part;
}

// In one piece if they fit, so that they wake the other side once.
bool SendAll(int socket, std::span<iovec> rest) {
  while (!rest.empty()) {
    const msghdr header = {.msg_iov = rest.data(), .msg_iovlen = rest.size()};
    const ssize_t count = sendmsg(socket, &header, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    auto sent = static_cast<size_t>(std::max<ssize_t>(count, 0));
    for (; !rest.empty() && sent >= rest[0].iov_len; rest = rest.subspan(1))
      sent -= rest[0].iov_len;
    if (!rest.empty())
      rest[0] = {static_cast<char*>(rest[0].iov_base) + sent, rest[0].iov_len - sent};
  }
  return true;
}

bool ReceiveExactly(int socket, char* bytes, size_t size) {
  while (size > 0) {
    const ssize_t count = recv(socket, bytes, size, MSG_WAITALL);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count < 0) continue;
    bytes += count;
    size -= count;
  }
  return true;
}

}  // namespace

Message& Message::Add(std::string_view key, std::string_view value) {
  AppendSized(key, bytes_);
  AppendSized(value, bytes_);
  return *this;
}

Message& Message::AddNumber(std::string_view key, double number) {
  char text[32];
  return Add(key, {text, std::to_chars(text, std::end(text), number).ptr});
}

Message& Message::AddEach(std::string_view key, const std::vector<std::string>& values) {
  for (const std::string& value : values) Add(key, value);
  return *this;
}

Message& Message::Lend(std::string_view key, std::string_view value) {
  lent_key_ = key;
  lent_value_ = value;
  return *this;
}

std::vector<std::string_view> Message::Find(std::string_view key) const {
  std::vector<std::string_view> values;
  for (std::string_view rest = bytes_; !rest.empty();) {
    const bool wanted = TakeSized(rest) == key;
    if (const std::string_view value = TakeSized(rest); wanted) values.push_back(value);
  }
  return values;
}

std::optional<std::string_view> Message::First(std::string_view key) const {
  for (std::string_view rest = bytes_; !rest.empty();) {
    const bool wanted = TakeSized(rest) == key;
    if (const std::string_view value = TakeSized(rest); wanted) return value;
  }
  return std::nullopt;
}

double Message::Number(std::string_view key) const {
  const std::string_view text = View(key);
  double number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

std::vector<std::string> Message::Each(std::string_view key) const {
  const std::vector<std::string_view> values = Find(key);
  return {values.begin(), values.end()};
}

std::vector<Message> Message::Inner(std::string_view key) const {
  std::vector<Message> messages;
  for (const std::string_view value : Find(key)) messages.emplace_back(std::string(value));
  return messages;
}

bool Send(int socket, const Message& message) {
  const uint64_t key_size = message.lent_key_.size();
  const uint64_t value_size = message.lent_value_.size();
  const uint64_t size =
      message.bytes_.size() + (key_size > 0 ? 2 * sizeof(uint64_t) + key_size + value_size : 0);
  const std::string_view pieces[] = {BytesOf(size),     message.bytes_,      BytesOf(key_size),
                                     message.lent_key_, BytesOf(value_size), message.lent_value_};
  iovec vectors[std::size(pieces)];
  std::ranges::transform(pieces, vectors, [](std::string_view piece) {
    return iovec{const_cast<char*>(piece.data()), piece.size()};
  });
  return SendAll(socket, std::span(vectors).first(key_size > 0 ? std::size(vectors) : 2));
}

std::optional<Message> Receive(int socket) {
  uint64_t size = 0;
  if (!ReceiveExactly(socket, reinterpret_cast<char*>(&size), sizeof size) ||
      size > kMaxMessageBytes)
    return std::nullopt;
  std::string bytes(size, '\0');
  if (!ReceiveExactly(socket, bytes.data(), bytes.size())) return std::nullopt;
  return Message(std::move(bytes));
}

}  // namespace rwfuzz
