cmutate_test(sandbox
  SOURCES folder_watch_test.cpp sandbox_pool_test.cpp sandbox_test.cpp shared_tree_test.cpp switchboard_test.cpp
          turnstile_test.cpp
  LIBRARIES cmutate_sandbox)
