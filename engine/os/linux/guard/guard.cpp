#include "engine/os/linux/guard/guard.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// A mutant in a loop could otherwise fill the memory with them.
constexpr std::size_t most_recorded_acts = 256;

} // namespace

Guard::Guard(MountedView& view)
    : is_disposable_(view.spec().is_disposable), files_(view, run_), network_(view, files_, run_),
      ipc_(!view.has_own_ipc()) {}

CallListener& Guard::listener() {
  const auto rules = [this, file_calls = file_calls_](const Call& call) { return answer(call, file_calls); };
  return listeners_.try_emplace(file_calls_, file_calls_, is_disposable_, rules).first->second;
}

void Guard::begin_run(const Launch& launch, std::set<pid_t> servers) {
  const std::scoped_lock lock(mutex_);
  file_calls_ = launch.with_stand_ins ? FileCalls::all : FileCalls::changing;
  run_.servers = std::move(servers);
  files_.begin_run(launch);
  network_.begin_run(launch);
}

pid_t Guard::start(const std::function<pid_t()>& spawn) {
  return listener().start(spawn);
}

void Guard::end_run(ProcessResult& result, bool goes_on) {
  result.had_call_interrupted = listener().had_call_interrupted();
  const std::scoped_lock lock(mutex_);
  result.outside_acts = std::exchange(acts_, {});
  result.took_fixed_name = std::exchange(took_fixed_name_, false);
  if (!goes_on) files_.remove_passing_files();
}

bool Guard::changed() {
  const std::scoped_lock lock(mutex_);
  return files_.changed() || ipc_.changed();
}

bool Guard::reset() {
  const std::scoped_lock lock(mutex_);
  const bool had_files = files_.changed();
  files_.reset();
  network_.reset();
  ipc_.reset();
  return had_files;
}

Answer Guard::answer(const Call& call, FileCalls file_calls) {
  const std::scoped_lock lock(mutex_);
  const auto unchecked = [&] {
    return Answer::denial(OutsideAct::Kind::other,
                          "call " + std::string(call.entry->name) + " in a way that cannot be checked");
  };
  if (call.entry == nullptr) return Answer::failure(ENOSYS);
  Answer answer;
  try {
    const AsUserOf user(call.thread);
    answer = check(call, file_calls);
  } catch (const UnreadableCall& unreadable) {
    // A bad pointer is the caller's own fault, and a caller that has gone needs no answer.
    const bool is_hidden = unreadable.error == EACCES || unreadable.error == EPERM;
    answer = is_hidden ? unchecked() : Answer::failure(unreadable.error);
  } catch (const std::exception&) {
    answer = unchecked();
  }
  took_fixed_name_ |= answer.takes_fixed_name;
  if (answer.act && acts_.size() < most_recorded_acts && std::ranges::count(acts_, *answer.act) == 0)
    acts_.push_back(*answer.act);
  return answer;
}

Answer Guard::check(const Call& call, FileCalls file_calls) {
  switch (call.entry->effect) {
  case Effect::multiplex: {
    const Call inner = demultiplex(call);
    return inner.entry == nullptr ? Answer() : check(inner, file_calls);
  }
  case Effect::connect:
  case Effect::send_to:
  case Effect::send_messages:
  case Effect::bind:
    return network_.check(call);
  case Effect::steer_process:
    return check_process_call(call, run_);
  case Effect::use_ipc:
    return ipc_.check(call);
  case Effect::change_machine:
    if (AsUserOf::current_user() != 0) return Answer::failure(EPERM);
    return Answer::denial(OutsideAct::Kind::other, "call " + std::string(call.entry->name));
  case Effect::start_io_uring:
    return is_disposable_ ? Answer() : Answer::denial(OutsideAct::Kind::other, "use io_uring");
  default:
    return files_.check(call, file_calls == FileCalls::all);
  }
}

} // namespace cmutate
