// Output for people, and Ctrl-C.
#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "absl/strings/string_view.h"

namespace rwfuzz::cli {

// One line on the standard error.
void Complain(absl::string_view message);

// From now on, the first SIGINT or SIGTERM only sets a flag. A second ends the program.
void CatchInterrupts();
bool Interrupted();

// A line on the standard error that is redrawn in place on a terminal. Elsewhere it is printed
// anew every few seconds.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { Clear(); }

  void Show(const std::string& text, double seconds);
  // Call this before printing anything else.
  void Clear();

 private:
  bool on_terminal_;
  bool visible_ = false;
  double printed_at_ = 0;
};

// On a terminal, says what is being done and for how long, once that is more than a moment.
class Ticker {
 public:
  explicit Ticker(std::string text);

  void Set(std::string text);

 private:
  std::mutex mutex_;
  std::condition_variable_any never_;
  std::string text_;
  std::jthread thread_;
};

}  // namespace rwfuzz::cli
