#include "engine/run/stop_rule.hpp"

#include "engine/support/text.hpp"

namespace cmutate {

void StopRule::count_verdict(const std::function<void()>& save_history,
                             const std::function<void()>& write_reports) {
  const CheckpointSettings& checkpoints = settings_.checkpoints;
  const std::chrono::duration<double> interval(checkpoints.interval);
  if (!checkpoints.enabled ||
      (++since_checkpoint_ < checkpoints.every && Clock::now() - last_checkpoint_ < interval))
    return;
  save_history();
  since_checkpoint_ = 0;
  last_checkpoint_ = Clock::now();
  if (last_checkpoint_ < next_reports_) return;
  write_reports();
  const Clock::duration taken = Clock::now() - last_checkpoint_;
  if (taken > std::chrono::milliseconds(20)) next_reports_ = Clock::now() + (taken * 20);
}

std::string StopRule::reason_to_stop() const {
  if (settings_.fail_fast && survivors_ >= *settings_.fail_fast)
    return "after " + counted(survivors_, "survivor");
  if (settings_.time_budget && Clock::now() - start_ >= std::chrono::duration<double>(*settings_.time_budget))
    return "because the time budget is spent";
  return {};
}

} // namespace cmutate
