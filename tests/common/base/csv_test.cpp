#include "common/base/csv.hpp"

#include <gtest/gtest.h>

namespace snakepit {
namespace {

TEST(CsvName, IsGuardedIfASpreadsheetWouldNotReadItAsText) {
  for (const std::string name : {"=1+1", "007", "1/2", "Mar 5", "1e5", "5pm", "TRUE", "-3"})
    EXPECT_EQ(csv_name(name), "'" + name);
  for (const std::string name : {"ann", "ann 2", "Mark 5", "May"}) EXPECT_EQ(csv_name(name), name);
  EXPECT_EQ(csv_name("a,\"b"), "\"a,\"\"b\"");
}

}  // namespace
}  // namespace snakepit
