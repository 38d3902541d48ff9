cmutate_component(model SOURCES mutant.cpp project.cpp results.cpp verdict.cpp PUBLIC cmutate_support)
