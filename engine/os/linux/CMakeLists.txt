# What CMutate and its supervisors both use.
cmutate_component(process_shared SOURCES landlock.cpp process_tree.cpp protocol.cpp PUBLIC cmutate_paths)
# Only its plain values: linking the model would load LLVM into every supervisor.
cmutate_share_headers(cmutate_process_shared PUBLIC "${PROJECT_SOURCE_DIR}/engine/model")

cmutate_helper_program(supervisor
  guard/call.cpp guard/call_listener.cpp guard/call_table.cpp guard/created_files.cpp guard/file_call.cpp
  guard/file_rules.cpp guard/guard.cpp guard/input_recorder.cpp guard/ipc_rules.cpp guard/network_rules.cpp
  guard/process_rules.cpp guard/sockets.cpp guard/stand_ins.cpp
  supervisor/deadlock.cpp supervisor/main.cpp supervisor/mounted_view.cpp supervisor/spawn.cpp
  supervisor/watch.cpp)
target_link_libraries(cmutate-supervisor
  PRIVATE cmutate_process_shared seccomp::seccomp Threads::Threads rt)

cmutate_component(process
  SOURCES confinement.cpp folder_lock.cpp folder_watch.cpp host.cpp interrupt.cpp probe_memory.cpp
          supervisor.cpp tool.cpp trace_file.cpp
  PUBLIC cmutate_ports cmutate_process_shared
  PRIVATE llvm::LLVM)
add_dependencies(cmutate_process cmutate-supervisor)
