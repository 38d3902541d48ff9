cmutate_component(sandbox
  SOURCES confined_build.cpp resource_locks.cpp sandbox.cpp sandbox_pool.cpp sandbox_view.cpp shared_tree.cpp
  PUBLIC cmutate_process)
