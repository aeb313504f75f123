// The models in examples/models. Each side flattens a model for itself, which is not timed.

#include "compare.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace census::bench {
namespace {

/// Flattens the model, unless that has been done, and returns the path of the result.
std::string flattened(const std::string& name, const std::string& data, const std::string& solver) {
  const std::string source = fmt::format(CENSUS_SOURCE_DIR "/examples/models/{}.mzn", name);
  std::string flat = fmt::format(CENSUS_BUILD_DIR "/bench/{}-{}-{}.fzn", name, data, solver);
  if (!std::filesystem::exists(flat) ||
      std::filesystem::last_write_time(flat) < std::filesystem::last_write_time(source)) {
    shell(fmt::format("MZN_SOLVER_PATH='" CENSUS_BUILD_DIR
                      "/solvers' minizinc --solver {} --compile --output-mode dzn "
                      "--no-output-ozn -D '{}' '{}' --fzn '{}' 2>/dev/null",
                      solver, data, source, flat))();
  }
  return flat;
}

/// The first run of a pair may include the flattening, which the median leaves out.
Work counting(const std::string& name, const std::string& data, const std::string& options) {
  return [=] {
    return command(
        fmt::format("count model --file {} {}", flattened(name, data, "census"), options))();
  };
}

void against_gecode(const std::string& name, const std::string& data, std::uint64_t count) {
  const Work gecode = [=] {
    return shell(fmt::format("'" CENSUS_BUILD_DIR
                             "/bench/census_gecode_flatzinc' '{}' | grep -x {}",
                             flattened(name, data, "gecode"), count))();
  };
  compare({fmt::format("models/{} {}", name, data),
           counting(name, data, "--method search --threads 1"), static_cast<double>(count),
           "Gecode", gecode});
  compare({fmt::format("choices/{} {} against search", name, data),
           counting(name, data, "--threads 1"), 0, "--method search",
           counting(name, data, "--method search --threads 1")});
}

void by_default_method(const std::string& name, const std::string& data) {
  compare({fmt::format("merged/{} {}", name, data), counting(name, data, "--threads 1")});
}

const bool kRegistered = [] {
  against_gecode("all_interval", "n=12", 1328);
  against_gecode("card_frame", "width=4;height=5", 2'695'680);
  against_gecode("change", "amount=1000", 2'103'596);
  against_gecode("colourings", "n=5;k=3", 580'986);
  against_gecode("costas", "n=11", 4368);
  against_gecode("domino_progression", "top=150;tiles=8", 311'466);
  against_gecode("kings", "n=6", 202'841);
  against_gecode("knight_tours", "rows=5;cols=8", 88'404);
  against_gecode("langford", "n=12", 216'288);
  against_gecode("latin", "n=7", 16'942'080);
  against_gecode("magic_star", "n=8", 1792);
  against_gecode("matrices", "n=6;k=3", 297'200);
  against_gecode("menage", "n=10", 439'792);
  against_gecode("pawns", "n=8;k=6", 18'816);
  against_gecode("queens", "n=13", 73'712);
  against_gecode("sign_matrices", "n=7", 218'348);

  by_default_method("change", "amount=100000");
  by_default_method("colourings", "n=13;k=3");
  by_default_method("kings", "n=18");
  by_default_method("matrices", "n=11;k=3");
  by_default_method("menage", "n=22");
  by_default_method("sign_matrices", "n=16");
  compare({"merged/queens n=15 by search on two threads",
           counting("queens", "n=15", "--method search --threads 2"), 0, "one thread",
           counting("queens", "n=15", "--method search --threads 1")});
  return true;
}();

}  // namespace
}  // namespace census::bench
