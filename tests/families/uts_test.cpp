#include "support/families.hpp"

#include <openssl/sha.h>

#include <cmath>

namespace census::test {
namespace {

using Bytes = std::vector<unsigned char>;

Bytes hashed(Bytes message, std::uint32_t number) {
  for (const int shift : {24, 16, 8, 0}) message.push_back(number >> shift);
  Bytes hash(SHA_DIGEST_LENGTH);
  SHA1(message.data(), message.size(), hash.data());
  return hash;
}

using Fanout = std::function<int(double u, int depth)>;

void grow(const Bytes& node, std::vector<int>& path, const Fanout& fanout,
          std::vector<Solution>& all) {
  all.push_back(sequence(path));
  const double u =
      ((node[16] & 127) << 24 | node[17] << 16 | node[18] << 8 | node[19]) / 2147483648.0;
  for (int i = 0, children = fanout(u, static_cast<int>(path.size())); i < children; ++i) {
    path.push_back(i);
    grow(hashed(node, i), path, fanout, all);
    path.pop_back();
  }
}

TEST(Uts, AgreesWithTheDefinition) {
  for_random_cases(40, [] {
    const long seed = pick(0, INT32_MAX);
    const int b = static_cast<int>(pick(1, 6));
    const long d = pick(0, 4);
    const int m = static_cast<int>(pick(0, 4));
    const long q = pick(0, 240'000);
    Record given{{"branching", b}, {"root-seed", seed}, {"depth", d}};
    Fanout fanout = [=](double u, int depth) {
      return depth < d
                 ? std::min(100, static_cast<int>(std::log(1 - u) / std::log(1 - 1.0 / (1 + b))))
                 : 0;
    };
    if (pick(0, 1) == 0) {
      given = {{"tree", "T3"},
               {"branching", 9 * b},
               {"root-seed", seed},
               {"children", m},
               {"chance", q}};
      fanout = [=](double u, int depth) { return depth == 0 ? 9 * b : u < q / 1e6 ? m : 0; };
    }
    std::vector<Solution> nodes;
    std::vector<int> path;
    grow(hashed(Bytes(16), seed), path, fanout, nodes);
    expect_solutions("uts", given, nodes, [](const Solution& node) { return std::ssize(node); });
  });
}

TEST(Reference, UtsTrees) {
  for (const auto& [tree, values] :
       {std::pair{"T1", std::array{4130071, 10, 3305118}}, {"T3", {4112897, 1572, 3599034}}}) {
    int i = 0;
    for (const char* quantity : {"count", "depth", "leaves"}) {
      const Runtime runtime({.threads = std::array{2U, 7U, 256U}[i]});
      EXPECT_EQ(evaluate(job_of("uts", {{"tree", tree}}, {.quantity = quantity}), runtime)
                    .quantities.at(quantity),
                Value(values[i++]));
    }
  }
}

}  // namespace
}  // namespace census::test
