// Layers that are divided among ranks, with a thread for each rank in place of MPI.

#include "support/braid.hpp"
#include "support/property.hpp"

#include <census/jobs/runner.hpp>
#include <census/layers/dp.hpp>
#include <census/search/cluster.hpp>

#include <gmock/gmock.h>

#include <barrier>
#include <thread>

namespace census::test {
namespace {

struct Mailboxes {
  explicit Mailboxes(int ranks) : sent(ranks), all_ranks(ranks) {}

  std::vector<std::vector<std::string>> sent;  // By sender, and then by receiver.
  std::barrier<> all_ranks;
  std::function<void(std::string&)> on_the_way;  // Of each message from rank 1 to another.
};

class ThreadRank final : public detail::Communicator, public detail::Cluster {
 public:
  ThreadRank(Mailboxes& mailboxes, int rank) : mailboxes_(mailboxes), rank_(rank) {}

  std::unique_ptr<Communicator> communicator(const Job&) override {
    return std::make_unique<ThreadRank>(*this);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return static_cast<int>(mailboxes_.sent.size()); }
  bool summon() override { return true; }

  std::vector<std::string> exchange(std::vector<std::string> messages) override {
    for (int other = 0; other < ranks() && rank_ == 1 && mailboxes_.on_the_way; ++other) {
      if (other != rank_) mailboxes_.on_the_way(messages[other]);
    }
    mailboxes_.sent[rank_] = std::move(messages);
    mailboxes_.all_ranks.arrive_and_wait();
    std::vector<std::string> received;
    received.reserve(ranks());
    for (std::vector<std::string>& sent : mailboxes_.sent)
      received.push_back(std::move(sent[rank_]));
    mailboxes_.all_ranks.arrive_and_wait();
    return received;
  }

 private:
  Mailboxes& mailboxes_;
  int rank_;
};

struct Share {
  Value count;  // Only the leader has it.
  std::uint64_t states = 0;
  std::string fault;
};

using Maker = std::function<Method(std::uint64_t& states)>;

Method braid_method(std::uint64_t& states) {
  const Braid braid{
      .seed = 1, .depth = 24, .width = 20000, .most_ways = 1000, .on_state = [&] { ++states; }};
  return {.name = "dp", .evaluate = [braid](const Job& job, const Runtime& runtime) {
            return count_by_layers(braid, job, runtime);
          }};
}

Share share_of(ThreadRank rank, const Maker& make) {
  Share share;
  const Family family{.name = "layers", .methods = {make(share.states)}};
  try {
    share.count = detail::Runner{.cluster = &rank}(Job(family, {}), Runtime({.threads = 1}))
                      .quantities.at("count");
  } catch (const detail::Team::Dismissed&) {
    EXPECT_NE(rank.rank(), 0);
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ExitCode::disagreement);
    share.fault = error.what();
  }
  return share;
}

std::vector<Share> shares_of(int ranks, std::function<void(std::string&)> on_the_way = {},
                             const Maker& make = braid_method) {
  Mailboxes mailboxes(ranks);
  mailboxes.on_the_way = std::move(on_the_way);
  std::vector<Share> shares(ranks);
  std::vector<std::jthread> threads;
  threads.reserve(ranks);
  for (int rank = 0; rank < ranks; ++rank)
    threads.emplace_back([&, rank] { shares[rank] = share_of({mailboxes, rank}, make); });
  threads.clear();
  return shares;
}

TEST(Ranks, EachStateIsOnOneRankAndNoRankHasMuchMoreThanItsShare) {
  const Share alone = shares_of(1)[0];
  for (const int ranks : {2, 3, 5}) {
    SCOPED_TRACE(ranks);
    const std::vector<Share> shares = shares_of(ranks);
    EXPECT_EQ(shares[0].count, alone.count);
    std::uint64_t states = 0;
    for (const Share& share : shares) {
      states += share.states;
      EXPECT_LE(share.states, alone.states * 6 / 5 / ranks);
    }
    EXPECT_EQ(states, alone.states);
  }
}

/// Each step may flip the next bit of a ring.
struct Ring final : detail::StagedProblem<Ring> {
  static constexpr std::uint64_t kBits = 19;
  static constexpr std::uint64_t kSteps = 50;

  explicit Ring(std::uint64_t& counter) : states(counter) {}

  [[nodiscard]] std::size_t state_bytes() const override { return 3; }
  static std::array<std::uint64_t, 1> blank() { return {}; }
  static bool solved(std::uint64_t depth, const std::uint64_t*) { return depth == kSteps; }
  void children(std::uint64_t depth, const std::uint64_t* state, std::uint64_t* child,
                auto&& visit) const {
    ++states;
    for (const std::uint64_t flip : {0, 1}) {
      *child = *state ^ flip << depth % kBits;
      visit(Pair{});
    }
  }

  std::uint64_t& states;
};

TEST(Ranks, MostChildrenOfLocalStepsStayOnTheirRank) {
  std::uint64_t bytes = 0;
  const std::vector<Share> shares = shares_of(
      2, [&](const std::string& message) { bytes += message.size(); },
      [](std::uint64_t& states) {
        return detail::dp_method(
            [&](const Job&, const Runtime&) { return std::make_shared<Ring>(states); });
      });
  EXPECT_EQ(shares[0].count, Value(power(2, Ring::kSteps)));
  // A state that lay on both ranks would be expanded twice.
  const std::uint64_t distinct = (Ring::kSteps - Ring::kBits + 1) << Ring::kBits;
  EXPECT_LT(shares[0].states + shares[1].states, distinct * 101 / 100);
  for (const Share& share : shares) EXPECT_GT(share.states, distinct * 2 / 5);
  // By a plain hash half of the flipped children would leave, with at least four bytes each.
  EXPECT_LT(bytes, shares[1].states * 3 / 2);
}

TEST(Ranks, EveryFlippedBitOnTheWayIsCaught) {
  for_random_cases(100, [] {
    const int ranks = static_cast<int>(pick(2, 3));
    std::int64_t messages_before = pick(0, 60);
    const auto place = static_cast<std::size_t>(pick(0, 1L << 40));
    const std::vector<Share> shares = shares_of(ranks, [&](std::string& message) {
      if (messages_before-- != 0) return;
      char& byte = message[place / 8 % message.size()];
      byte = static_cast<char>(byte ^ 1 << place % 8);
    });
    EXPECT_TRUE(shares[0].count.is_null());
    EXPECT_THAT(shares[0].fault, testing::HasSubstr("the checksum of a message from rank 1"));
  });
}

}  // namespace
}  // namespace census::test
