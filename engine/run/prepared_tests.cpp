#include "engine/run/prepared_tests.hpp"

#include "engine/os/linux/confinement.hpp"
#include "engine/plan/test_places.hpp"

namespace cmutate {
namespace {

SingleBuild start_build(const RunContext& context, const Inventory& inventory, PhaseClock& clock) {
  require_confinement(context.settings.disposable_machine); // before the build, which may take long
  clock.enter("build");
  return {context, inventory};
}

MeasuredTests build_and_measure(const RunContext& context, const Inventory& inventory, SingleBuild& build,
                                PhaseClock& clock) {
  build.build();
  clock.enter("baseline");
  return measure_tests(context, inventory, build);
}

} // namespace

PreparedTests::PreparedTests(const RunContext& context, const Inventory& inventory, PhaseClock& clock,
                             Results& results)
    : build(start_build(context, inventory, clock)),
      tests(build_and_measure(context, inventory, build, clock)), targeter(context, inventory, build, tests) {
  const ShadowBuild& shadow = build.build_tree().shadow();
  results.tests = placed_tests(context.project(), shadow, tests, context.frameworks);
  results.inputs_digest = tests.fingerprints->inputs_digest();
  const BuildCounts counts = shadow.counts();
  results.work.objects_compiled = counts.compiled;
  results.work.objects_reused = counts.reused;
  results.work.baseline_runs = tests.pool->uses();
}

} // namespace cmutate
