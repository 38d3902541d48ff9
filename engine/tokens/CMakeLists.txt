cmutate_component(tokens SOURCES modules.cpp tokens.cpp PUBLIC cmutate_model)
