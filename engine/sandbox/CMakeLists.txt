cmutate_component(sandbox
  SOURCES confined_build.cpp folder_watch.cpp sandbox.cpp sandbox_pool.cpp sandbox_view.cpp shared_tree.cpp switchboard.cpp turnstile.cpp
  PUBLIC cmutate_process)
