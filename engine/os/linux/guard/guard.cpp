#include "engine/os/linux/guard/guard.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// A mutant in a loop could otherwise fill the memory with them.
constexpr std::size_t most_recorded_acts = 256;

} // namespace

Guard::Guard(MountedView& view)
    : is_disposable_(view.spec().is_disposable), files_(view, run_), network_(view, files_, run_),
      ipc_(!view.has_own_ipc()), inputs_(view) {}

CallListener& Guard::listener() {
  const FileCalls file_calls = with_stand_ins_ || records_inputs_ ? FileCalls::all : FileCalls::changing;
  const auto rules = [this](const Call& call) { return answer(call); };
  return listeners_.try_emplace(file_calls, file_calls, is_disposable_, rules).first->second;
}

void Guard::begin_run(const Launch& launch, std::set<pid_t> servers) {
  const std::scoped_lock lock(mutex_);
  has_timer_ = false;
  with_stand_ins_ = launch.with_stand_ins;
  records_inputs_ = launch.records_inputs;
  if (records_inputs_) inputs_.begin_run(launch);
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
  result.outside_accesses = std::exchange(acts_, {});
  result.took_fixed_name = std::exchange(took_fixed_name_, false);
  if (!goes_on) files_.remove_transient_files();
}

std::string Guard::take_inputs() {
  const std::scoped_lock lock(mutex_);
  return inputs_.end_run();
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
  inputs_.reset();
  return had_files;
}

Answer Guard::answer(const Call& call) {
  const std::scoped_lock lock(mutex_);
  const auto unchecked = [&] {
    return Answer::denial(OutsideAccess::Kind::other,
                          "call " + std::string(call.entry->name) + " in a way that cannot be checked");
  };
  if (call.entry == nullptr) return Answer::failure(ENOSYS);
  Answer answer;
  try {
    const AsUserOf user(call.thread);
    if (records_inputs_) inputs_.note(call);
    answer = check(call);
  } catch (const UnreadableCall& unreadable) {
    answer = unreadable.is_hidden() ? unchecked() : Answer::failure(unreadable.error);
  } catch (const std::exception&) {
    answer = unchecked();
  }
  took_fixed_name_ |= answer.takes_fixed_name;
  if (answer.act && acts_.size() < most_recorded_acts && std::ranges::count(acts_, *answer.act) == 0)
    acts_.push_back(*answer.act);
  return answer;
}

Answer Guard::check(const Call& call) {
  switch (call.entry->effect) {
  case Effect::multiplex: {
    const Call inner = demultiplex(call);
    return inner.entry == nullptr ? Answer() : check(inner);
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
    return Answer::denial(OutsideAccess::Kind::other, "call " + std::string(call.entry->name));
  case Effect::set_timer:
    has_timer_ = true;
    return {};
  case Effect::start_io_uring:
    return is_disposable_ ? Answer() : Answer::denial(OutsideAccess::Kind::other, "use io_uring");
  default:
    return with_stand_ins_ || !only_reads(call) ? files_.check(call, with_stand_ins_) : Answer();
  }
}

} // namespace cmutate
