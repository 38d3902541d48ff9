cmutate_component(plan SOURCES carry_over.cpp job_maker.cpp lexical_chooser.cpp make_plan.cpp PUBLIC cmutate_baseline)
