# The report's page is built in as a string.
file(READ report.html page)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/contest_report_page.hpp @ONLY
  CONTENT "#pragma once\ninline constexpr char kContestReportPage[] = R\"page(@page@)page\";\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report.html)

snakepit_library(snakepit_bot_match snakepit_bot_entries snakepit_bot_online snakepit_web_files snakepit_worker)
