cmutate_component(diff SOURCES changed_code.cpp code_match.cpp declarations.cpp statement_pairs.cpp statements.cpp
                       PUBLIC cmutate_tokens)
