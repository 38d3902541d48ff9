cmutate_component(calls SOURCES api.cpp scenario.cpp PUBLIC cmutate_process_shared)
