cmutate_test(report
  SOURCES console_test.cpp diff_test.cpp html_report_test.cpp json_report_test.cpp outcome_test.cpp
          terminal_report_test.cpp terminal_style_test.cpp
          suggestions_test.cpp test_skeleton_test.cpp
          ci_formats_test.cpp text_stays_text_test.cpp written_tests_test.cpp
  LIBRARIES cmutate_frameworks cmutate_report nlohmann_json::nlohmann_json
  SLOW "*/SkeletonsOf.*" JsonReport.FollowsThePublishedSchema)
