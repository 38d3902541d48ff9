cmutate_test(guard
  SOURCES files_test.cpp inputs_test.cpp ipc_test.cpp network_test.cpp processes_test.cpp
  LIBRARIES cmutate_sandbox rt)
