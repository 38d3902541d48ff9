# What CMutate and its supervisors both use.
cmutate_component(process_shared SOURCES landlock.cpp process_tree.cpp protocol.cpp)

cmutate_helper_program(supervisor
  supervisor/capture.cpp supervisor/fork_server.cpp supervisor/main.cpp supervisor/mounted_view.cpp
  supervisor/signal_fence.cpp supervisor/spawn.cpp supervisor/watch.cpp)
target_link_libraries(cmutate-supervisor PRIVATE cmutate_process_shared cmutate_paths Threads::Threads)

cmutate_component(process
  SOURCES folder_lock.cpp host.cpp interrupt.cpp supervisor.cpp tool.cpp
  PUBLIC cmutate_model cmutate_process_shared
  PRIVATE llvm::LLVM)
add_dependencies(cmutate_process cmutate-supervisor)
