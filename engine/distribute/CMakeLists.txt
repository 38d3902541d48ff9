cmutate_component(distribute
  SOURCES cluster.cpp even_parts.cpp job_array.cpp messages.cpp partition.cpp shard_reports.cpp shards.cpp task.cpp
  PUBLIC cmutate_execute cmutate_inventory
  PRIVATE cmutate_store nlohmann_json::nlohmann_json)
