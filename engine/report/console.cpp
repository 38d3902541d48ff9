#include "engine/report/console.hpp"

#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

namespace cmutate {
namespace {

constexpr std::chrono::milliseconds bar_interval{100};
constexpr std::chrono::milliseconds plain_interval{15'000};
constexpr std::size_t widest_bar = 30;

std::string progress_bar(std::size_t done, std::size_t steps, std::size_t width, const TerminalStyle& style) {
  std::string filled;
  std::string rest;
  for (std::size_t cell = 0; cell < width; ++cell) {
    if (cell < width * done / steps)
      filled += "━";
    else
      rest += "─";
  }
  return style.paint(Ink::green, filled) + style.paint(Ink::faint, rest);
}

} // namespace

Console::Console(std::ostream& stream, TerminalStyle style, std::function<Clock::time_point()> now)
    : stream_(stream), style_(style), now_(std::move(now)) {}

void Console::set_verbosity(Verbosity verbosity) {
  const std::scoped_lock lock(mutex_);
  verbosity_ = verbosity;
}

void Console::hide_progress() {
  const std::scoped_lock lock(mutex_);
  progress_wanted_ = false;
  erase_bar();
}

void Console::relay_to(std::unique_ptr<Observer> listener) {
  const std::scoped_lock lock(mutex_);
  listener_ = std::move(listener);
}

void Console::begin(std::string_view activity, std::size_t steps) {
  const std::scoped_lock lock(mutex_);
  listener_->begin(activity, steps);
  activity_ = {.name = printable(activity), .steps = steps, .began = now_()};
  draw_progress();
}

void Console::step() {
  const std::scoped_lock lock(mutex_);
  listener_->step();
  advance();
}

void Console::step_with_verdict(Verdict verdict) {
  const std::scoped_lock lock(mutex_);
  listener_->step_with_verdict(verdict);
  activity_.score.add(verdict);
  advance();
}

void Console::warn(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  print_line(style_.paint(Ink::magenta, "warning: ") + printable_lines(message));
}

void Console::note(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  listener_->note(message);
  if (verbosity_ != Verbosity::quiet) print_line(printable_lines(message));
}

void Console::detail(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  if (verbosity_ == Verbosity::verbose) print_line(style_.paint(Ink::faint, printable_lines(message)));
}

void Console::error(std::string_view cause, std::string_view cure) {
  const std::scoped_lock lock(mutex_);
  activity_ = {};
  print_line(style_.paint(Ink::red, "error: ") + printable_lines(cause));
  if (!cure.empty()) print_line(printable_lines(cure));
}

void Console::end_activity() {
  const std::scoped_lock lock(mutex_);
  activity_ = {};
  erase_bar();
}

bool Console::shows_progress() const {
  return progress_wanted_ && verbosity_ != Verbosity::quiet && !activity_.name.empty();
}

void Console::advance() {
  ++activity_.done;
  if (now_() - last_drawn_ >= (style_.interactive ? bar_interval : plain_interval)) draw_progress();
}

std::string Console::progress_figures() const {
  const auto& [name, steps, done, score, began] = activity_;
  if (steps == 0) return done == 0 ? "" : fmt::format(" {}", done);
  std::string text = fmt::format(" {}/{}", std::min(done, steps), steps);
  if (score.total() > 0) text += fmt::format(", {} survived", score.count(Verdict::survived));
  const double elapsed = std::chrono::duration<double>(now_() - began).count();
  if (done > 0 && done < steps && elapsed >= 1)
    text += fmt::format(
        ", {} left", duration_text(elapsed * static_cast<double>(steps - done) / static_cast<double>(done)));
  return text;
}

void Console::draw_progress() {
  if (!shows_progress()) return;
  last_drawn_ = now_();
  const std::string figures = progress_figures();
  if (!style_.interactive) {
    stream_ << activity_.name + figures + "\n" << std::flush;
    return;
  }
  const std::size_t taken = activity_.name.size() + figures.size() + 2;
  std::string bar;
  if (activity_.steps > 0 && taken < style_.width)
    bar = " " +
          progress_bar(activity_.done, activity_.steps, std::min(widest_bar, style_.width - taken), style_);
  // Turn line wrapping off while drawing, since a wrapped line cannot be overwritten.
  stream_ << fmt::format("\r\x1b[K\x1b[?7l{}{}{}\x1b[?7h", activity_.name, bar, figures) << std::flush;
  bar_visible_ = true;
}

void Console::erase_bar() {
  if (bar_visible_) stream_ << "\r\x1b[K" << std::flush;
  bar_visible_ = false;
}

void Console::print_line(const std::string& line) {
  erase_bar();
  stream_ << line + "\n" << std::flush;
  if (style_.interactive) draw_progress();
}

} // namespace cmutate
