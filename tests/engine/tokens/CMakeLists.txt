cmutate_test(tokens SOURCES tokens_test.cpp LIBRARIES cmutate_tokens)
