cmutate_component(model SOURCES mutant.cpp project.cpp verdict.cpp PUBLIC cmutate_support)
