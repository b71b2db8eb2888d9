#include "targets/worker/wire.h"

#include <sys/socket.h>

#include <cerrno>
#include <string_view>

namespace rwfuzz {
namespace {

// Beyond any program with its inputs. A longer message is the babble of a damaged worker.
constexpr uint64_t kMaxMessageBytes = uint64_t{1} << 33;

void AppendSize(uint64_t size, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&size), sizeof size);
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

bool Send(int socket, const Message& message) {
  uint64_t total = 0;
  for (const std::string& field : message) total += sizeof(uint64_t) + field.size();
  std::string bytes;
  bytes.reserve(sizeof total + total);
  AppendSize(total, bytes);
  for (const std::string& field : message) {
    AppendSize(field.size(), bytes);
    bytes += field;
  }
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) rest.remove_prefix(count);
  }
  return true;
}

std::optional<Message> Receive(int socket) {
  uint64_t size = 0;
  if (!ReceiveExactly(socket, reinterpret_cast<char*>(&size), sizeof size) ||
      size > kMaxMessageBytes)
    return std::nullopt;
  std::string bytes(size, '\0');
  if (!ReceiveExactly(socket, bytes.data(), bytes.size())) return std::nullopt;
  Message message;
  for (std::string_view rest = bytes; rest.size() >= sizeof size; rest.remove_prefix(size)) {
    std::memcpy(&size, rest.data(), sizeof size);
    rest.remove_prefix(sizeof size);
    if (size > rest.size()) return std::nullopt;
    message.emplace_back(rest.substr(0, size));
  }
  if (message.empty()) return std::nullopt;
  return message;
}

}  // namespace rwfuzz
