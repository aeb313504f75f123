// The second opinion, against the method that it checks.

#include "compare.hpp"

#include <fmt/format.h>

namespace census::bench {
namespace {

void against_dp(const std::string& name, const std::string& subject) {
  const auto by = [&](const char* method) {
    return command(fmt::format("count {} --threads 1 --method {}", subject, method));
  };
  compare({"recount/" + name, by("recount"), 0, "dp", by("dp")});
}

const bool kRegistered = [] {
  for (const auto& [model, data] : {std::pair{"pawns", "n=16;k=8"},
                                    {"matrices", "n=11;k=3"},
                                    {"colourings", "n=13;k=3"},
                                    {"kings", "n=18"},
                                    {"change", "amount=100000"},
                                    {"sign_matrices", "n=16"},
                                    {"menage", "n=22"}}) {
    against_dp(fmt::format("{}, {}", model, data),
               fmt::format("model --file " CENSUS_SOURCE_DIR "/examples/models/{}.mzn --data {}",
                           model, data));
  }
  against_dp("paths on 14 x 14", "graph --n 14");
  against_dp("Hamiltonian cycles on 14 x 14", "graph --n 14 --kind hamiltonian-cycles");
  against_dp("dominoes on 22 x 22", "cover --file " CENSUS_BUILD_DIR "/bench/dominoes-22.dlx");
  return true;
}();

}  // namespace
}  // namespace census::bench
