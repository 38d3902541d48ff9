cmutate_component(execute
  SOURCES canary.cpp confirm_kill.cpp edit_builder.cpp flakiness_tracker.cpp limits.cpp mutant_runs.cpp
          mutant_tester.cpp run_until_killed.cpp scheduler.cpp test_runner.cpp unchecked_kills.cpp
  PUBLIC cmutate_sandbox cmutate_selection)
