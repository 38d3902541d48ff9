cmutate_test(sandbox
  SOURCES folder_watch_test.cpp sandbox_pool_test.cpp sandbox_test.cpp shared_tree_test.cpp probe_memory_test.cpp
          resource_locks_test.cpp
  LIBRARIES cmutate_sandbox)
