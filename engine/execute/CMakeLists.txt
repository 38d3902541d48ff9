cmutate_component(execute
  SOURCES canary.cpp execute_plan.cpp flakiness_tracker.cpp limits.cpp mutant_runs.cpp mutant_tester.cpp
          rounds.cpp run_until_killed.cpp sandbox_edits.cpp sandbox_runner.cpp scheduler.cpp unchecked_kills.cpp
          unconfirmed_survivors.cpp
  PUBLIC cmutate_choice cmutate_sandbox)
