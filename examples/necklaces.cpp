// Symmetries, and the library's functions: strings of beads, counted up to rotation.

#include <census/api/api.hpp>
#include <census/census.hpp>

#include <iostream>

struct Beads {
  explicit Beads(const census::Params& params) : n(params.number("n")) {}

  int root() const { return 0; }  // The beads so far.
  bool solved(int beads) const { return beads == n; }
  void children(int beads, auto&& visit) const {
    for (int colour = 0; colour < 2 && beads < n; ++colour) visit(beads + 1, colour);
  }

  int n;
};

census::Group rotations(const census::Params& params) {
  census::Group group;
  for (int turn = 0, n = params.number("n"); turn < n; ++turn) {
    group.motions.emplace_back([=](census::Pair bead) {
      return census::Pair{(bead.first + turn) % n, bead.second};
    });
  }
  return group;
}

int main() {
  const census::Family necklaces{.name = "necklaces",
                                 .parameters = {census::Parameter::integer("n", 6, 1, 40, "beads")},
                                 .methods = {census::search<Beads>()},
                                 .equivalences = {{"rotation", rotations}}};

  std::cout << census::api::count({necklaces, {{"n", 6}}}).count() << '\n';
  for (const auto& row : census::api::table({necklaces, {{"n", "4..6"}}, {.up_to = "rotation"}}))
    std::cout << row.indices.at("n").text() << ' ' << row.value.text() << '\n';
}
