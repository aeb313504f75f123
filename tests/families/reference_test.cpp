// Values that were computed elsewhere, under every thread count and vector width.

#include "support/families.hpp"

namespace census::test {
namespace {

struct Known {
  std::string family;
  Record given;
  std::string count;
  std::string digest;
};

/// Slow values get each thread count and each width, but not every pair of them.
void expect_everywhere(const std::vector<Known>& values, bool is_slow = false) {
  const std::vector<unsigned> threads{1, 2, 7, 64};
  const std::vector<Simd> widths{Simd::avx512, Simd::avx2, Simd::scalar};
  for (int turn = 0; turn < (is_slow ? 4 : 12); ++turn) {
    const Runtime runtime({.threads = threads[turn % 4], .simd = widths[turn % 3]});
    for (const Known& known : values) {
      SCOPED_TRACE(fmt::format("{} with {} threads and {}", known.count, runtime.threads(),
                               name_of(runtime.simd())));
      EXPECT_EQ(count_of(job_of(known.family, known.given), runtime), Integer(known.count));
      if (known.digest.empty()) continue;
      const Answer answer = evaluate(job_of(known.family, known.given, {.digest = true}), runtime);
      EXPECT_EQ(answer.quantities.at("count").text(), known.count);
      EXPECT_EQ(digest_text(answer.digest.value_or(1)), known.digest);
    }
  }
}

Record frame(int width, int height) { return {{"width", width}, {"height", height}}; }

TEST(Reference, Small) {
  expect_everywhere({
      {"pawns", {{"n", 3}}, "6", "17f2e27467ebd516"},
      {"pawns", {{"n", 5}}, "600", "f176638f5e24647e"},
      {"pawns", {{"rows", 4}, {"cols", 5}, {"pawns", 8}}, "1030", "38dd0c2afac23928"},
      {"pawns", {}, "18816", "e3aa4d68061b4973"},
      {"domino-progression", {}, "23", "60a06f499384a48f"},
      {"domino-progression", {{"max", 9}}, "84", "7a309f28a93fe0cd"},
      {"domino-progression", {{"max", 9}, {"length", 9}}, "40"},
      {"domino-progression", {{"max", 12}}, "206"},
      {"card-frame", frame(3, 3), "48", "3467ddcb739e6f6c"},
      {"card-frame", frame(3, 4), "160", "3f9a17b5ff6ec56c"},
      {"card-frame", frame(3, 5), "0", "0000000000000000"},
      {"card-frame", frame(4, 4), "54400", "cde94c31a1f4ebe5"},
      {"card-frame", frame(4, 5), "2695680", "8d2a4512f51a6d37"},
  });
}

TEST(Reference, OtherMethodsAndClasses) {
  const auto dominoes = [](int max, const char* without, int width, int height, int sum) -> Record {
    return {{"max", max}, {"without", without}, {"width", width}, {"height", height}, {"sum", sum}};
  };
  const Question classes{.up_to = "symmetry"};
  const std::vector<std::tuple<std::string, Record, Question, std::string>> values{
      {"pawns", {{"pawns", 32}}, {.method = "dp"}, "111869178489670"},
      {"pawns",
       {{"n", 12}, {"pawns", 40}},
       {.method = "formula"},
       "157476081084596753040496996776"},
      {"pawns", {}, classes, "2408"},
      {"pawns", {{"rows", 4}, {"cols", 5}, {"pawns", 8}}, classes, "302"},
      {"domino-chain", {{"sum", "any"}}, classes, "1087"},
      {"domino-chain",
       {{"sum", "any"}, {"max", 9}},
       {.method = "patterns", .up_to = "symmetry"},
       "8160"},
      {"domino-frame", {}, classes, "12039392"},
      {"domino-frame", dominoes(4, "2-2", 8, 8, 16), {}, "32"},
      {"domino-frame", dominoes(5, "0-5,1-4,2-3", 10, 10, 26), {.method = "search"}, "16"},
      {"domino-frame", dominoes(5, "0-5,1-4,2-3", 9, 11, 24), {.method = "layers"}, "12"},
      {"card-frame", frame(5, 5), classes, "78275808"},
      {"card-frame", frame(6, 6), {.method = "dealing", .up_to = "side-order"}, "10168555"},
      {"card-frame", frame(7, 7), {.method = "dp"}, "3163892974387200000"},
  };
  for (const auto& [family, given, question, count] : values) {
    EXPECT_EQ(count_of(job_of(family, given, question)), Integer(count)) << family;
  }
}

TEST(Reference, Large) {
  expect_everywhere({{"pawns", {{"pawns", 12}}, "226534448", "98e3ecd7f25c7c3a"}});
  expect_everywhere(
      {
          {"card-frame", frame(5, 5), "626206464", "b075ad67082a31a0"},
          {"card-frame", frame(6, 6), "26989460029440"},
      },
      true);
}

TEST(Reference, LargeBoard) {
  expect_everywhere({{"pawns", {{"n", 64}}, "10415333376", "0e56407c95748eac"}}, true);
}

}  // namespace
}  // namespace census::test
