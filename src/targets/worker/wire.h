// Messages between rwfuzz and a worker. This uses the standard library alone, so that a worker can
// load a compiler that brings its own abseil and protobuf.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

namespace rwfuzz {

using Message = std::vector<std::string>;

// The worker's end of the socket.
inline constexpr int kWorkerSocket = 3;

// The first field of each message.
inline constexpr char kRunTag[] = "run";      // Then the CPU seconds allowed, and the request.
inline constexpr char kRestartTag[] = "new";  // The next request gets a fresh process.
inline constexpr char kReplyTag[] = "reply";  // Then the reply.
inline constexpr char kDiedTag[] = "died";    // Then the wait status.
inline constexpr char kErrorTag[] = "error";  // Then why the worker cannot start.

// Both fail once the other side is gone.
bool Send(int socket, const Message& message);
std::optional<Message> Receive(int socket);

template <typename T>
std::string Pack(const std::vector<T>& items) {
  return items.empty()
             ? ""
             : std::string(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
}

template <typename T>
std::vector<T> Unpack(const std::string& bytes) {
  std::vector<T> items(bytes.size() / sizeof(T));
  if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
  return items;
}

}  // namespace rwfuzz
