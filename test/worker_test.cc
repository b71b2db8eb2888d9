// The fork server that every worker in C++ runs.
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <new>

#include "runners/worker/server.h"

namespace rwfuzz::test {
namespace {

// As a worker's main does, it takes an exception for a reason not to serve.
[[noreturn]] void ServeOrThrow(int socket) {
  dup2(socket, kWorkerSocket);
  try {
    Serve({}, [](const Message& request) {
      if (request.Has("throw")) throw std::bad_alloc();
      return Message();
    });
  } catch (const std::exception& error) {
    FailToServe(error.what());
  }
}

TEST(ForkServer, TakesAnExceptionForADeathAndGoesOn) {
  int sockets[2];
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), 0);
  const pid_t server = fork();
  if (server == 0) {
    close(sockets[0]);
    ServeOrThrow(sockets[1]);
  }
  close(sockets[1]);
  const auto reply = [&] { return Receive(sockets[0]).value_or(Message()); };
  EXPECT_TRUE(reply().Has("protocol"));
  Send(sockets[0], Message().AddFlag("throw", true));
  const auto status = static_cast<int>(reply().Number("died"));
  EXPECT_EQ(WTERMSIG(status), SIGABRT);
  Send(sockets[0], Message().Add("id", "2"));
  EXPECT_EQ(reply().Get("id"), "2");
  close(sockets[0]);
  waitpid(server, nullptr, 0);
}

}  // namespace
}  // namespace rwfuzz::test
