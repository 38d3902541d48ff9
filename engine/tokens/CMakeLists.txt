cmutate_component(tokens SOURCES tokens.cpp PUBLIC cmutate_model)
