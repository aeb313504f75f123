// A whole table in one sweep, against its last row alone.

#include "compare.hpp"

namespace census::bench {
namespace {

const bool kRegistered = [] {
  const auto sweep = [](const std::string& name, const std::string& strip, int first, int last) {
    compare({fmt::format("sweeps/{} up to {}", name, last),
             command(fmt::format("table {} --rows {}..{} --threads 1", strip, first, last)), 0,
             "the last row", command(fmt::format("count {} --rows {} --threads 1", strip, last))});
  };
  sweep("paths on 8 x n", "graph --cols 8", 1, 500);
  sweep("paths on 14 x n", "graph --cols 14", 14, 60);
  sweep("dominoes on 22 x n", "tiling --pieces dominoes --cols 22", 22, 60);
  return true;
}();

}  // namespace
}  // namespace census::bench
