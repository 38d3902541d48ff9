cmutate_component(model SOURCES mutant.cpp preset.cpp project.cpp results.cpp verdict.cpp PUBLIC cmutate_support)
