#include "cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include "absl/strings/str_format.h"
#include "base/stopwatch.h"
#include "base/text.h"

namespace rwfuzz::cli {
namespace {

constexpr double kPlainLineSeconds = 5;
constexpr auto kTickInterval = std::chrono::milliseconds(500);
constexpr char kEraseLine[] = "\r\033[K";

// A signal handler can reach nothing but a global.
std::atomic<time_t> interrupted_at = 0;

void OnInterrupt(int signal) {
  // `timeout` signals the process and then its group, which is one request.
  const time_t now = time(nullptr);
  time_t first = 0;
  if (interrupted_at.compare_exchange_strong(first, now) || now - first < 2) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void Complain(absl::string_view message) {
  std::cerr << "rwfuzz: " << OneLine(message, 2000) << "\n";
}

void CatchInterrupts() {
  std::signal(SIGINT, OnInterrupt);
  std::signal(SIGTERM, OnInterrupt);
}

bool Interrupted() { return interrupted_at != 0; }

StatusLine::StatusLine() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void StatusLine::Show(const std::string& text, double seconds) {
  if (on_terminal_) {
    winsize window{};
    const bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
    // A line that wraps could not be redrawn.
    std::cerr << kEraseLine + text.substr(0, sized ? window.ws_col - 1 : text.size()) << std::flush;
    visible_ = true;
  } else if (seconds - printed_at_ >= kPlainLineSeconds) {
    std::cerr << text + "\n";
    printed_at_ = seconds;
  }
}

void StatusLine::Clear() {
  if (std::exchange(visible_, false)) std::cerr << kEraseLine << std::flush;
}

Ticker::Ticker(std::string text) : text_(std::move(text)) {
  if (isatty(STDERR_FILENO) == 0) return;
  thread_ = std::jthread([this](const std::stop_token& stop) {
    const Stopwatch stopwatch;
    StatusLine line;
    std::unique_lock lock(mutex_);
    while (!never_.wait_for(lock, stop, kTickInterval, [&] { return stop.stop_requested(); }))
      line.Show(absl::StrFormat("[%.0f s] %s", stopwatch.Seconds(), OneLine(text_)), 0);
  });
}

void Ticker::Set(std::string text) {
  const std::lock_guard lock(mutex_);
  text_ = std::move(text);
}

}  // namespace rwfuzz::cli
