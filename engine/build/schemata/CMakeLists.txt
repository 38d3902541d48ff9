cmutate_component(schemata
  SOURCES constant_evaluation.cpp faulty_probes.cpp omission.cpp rewriter.cpp schemata.cpp slot_table.cpp trace_text.cpp
  PUBLIC cmutate_analysis
  PRIVATE nlohmann_json::nlohmann_json)
cmutate_embed(cmutate_schemata schemata_probes ../runtime/probes.h)
cmutate_embed(cmutate_schemata schemata_switches switches.h)
