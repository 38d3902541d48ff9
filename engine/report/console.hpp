#pragma once

#include "engine/ports/observer.hpp"
#include "engine/report/terminal_style.hpp"

#include <chrono>
#include <functional>
#include <iosfwd>
#include <memory>
#include <mutex>

namespace cmutate {

enum class Verbosity { quiet, normal, verbose };

/// Shows how a run is going: a progress bar on a terminal, and elsewhere a plain line now and then.
class Console final : public Observer {
public:
  using Clock = std::chrono::steady_clock;

  Console(std::ostream& stream, TerminalStyle style, std::function<Clock::time_point()> now = Clock::now);
  ~Console() override { end_activity(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  void set_verbosity(Verbosity verbosity);
  Verbosity verbosity() const { return verbosity_; }
  void hide_progress();
  /// Also passes activities, steps and notes to `listener`, whatever the verbosity.
  void relay_to(std::unique_ptr<Observer> listener);

  void begin(std::string_view activity, std::size_t steps) override;
  void step() override;
  void step_with_verdict(Verdict verdict) override;
  void warn(const std::string& message) override;
  void note(const std::string& message) override;
  void detail(const std::string& message) override;
  void error(std::string_view cause, std::string_view cure);

  /// Erases the progress bar, so that other output can follow.
  void end_activity();

private:
  struct Activity {
    std::string name;
    std::size_t steps = 0;
    std::size_t done = 0;
    Score score;
    Clock::time_point began;
  };

  bool shows_progress() const;
  void advance();
  std::string progress_figures() const;
  void draw_progress();
  void erase_bar();
  void print_line(const std::string& line);

  std::ostream& stream_;
  TerminalStyle style_;
  std::function<Clock::time_point()> now_;
  Verbosity verbosity_ = Verbosity::normal;
  bool progress_wanted_ = true;

  std::mutex mutex_;
  std::unique_ptr<Observer> listener_ = std::make_unique<Observer>();
  Activity activity_;
  Clock::time_point last_drawn_;
  bool bar_visible_ = false;
};

} // namespace cmutate
