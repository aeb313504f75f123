#include "baselines.hpp"

namespace census::bench {
namespace {

/// Knuth's Algorithm X.
class Links {
 public:
  Links(int items, int primaries, const std::vector<std::vector<int>>& options)
      : heads_(items + 1), nodes_(items + 2) {
    for (int item = 0; item <= items; ++item) {
      heads_[item] = item > primaries
                         ? Head{item, item}
                         : Head{item == 0 ? primaries : item - 1, item == primaries ? 0 : item + 1};
      nodes_[item] = {item, item, item};
    }
    for (const std::vector<int>& option : options) {
      const int first = static_cast<int>(nodes_.size());
      for (const int named : option) {
        const int item = named + 1;
        const int node = static_cast<int>(nodes_.size());
        nodes_.push_back({nodes_[item].up, item, item, node + 1});
        nodes_[nodes_[item].up].down = node;
        nodes_[item].up = node;
        ++heads_[item].options;
      }
      nodes_.back().right = first;
    }
  }

  std::uint64_t count() {
    if (heads_[0].right == 0) return 1;
    int item = heads_[0].right;
    for (int other = item; other != 0 && heads_[item].options > 1; other = heads_[other].right) {
      item = heads_[other].options < heads_[item].options ? other : item;
    }
    if (heads_[item].options == 0) return 0;
    std::uint64_t total = 0;
    unlink(item);
    for (int node = nodes_[item].down; node != item; node = nodes_[node].down)
      total += take(nodes_[node].right, node);
    relink(item);
    return total;
  }

 private:
  struct Head {
    int left;
    int right;
    int options = 0;
  };
  struct Node {
    int up;
    int down;
    int item;
    int right = 0;
  };

  std::uint64_t take(int node, int end) {
    if (node == end) return count();
    unlink(nodes_[node].item);
    const std::uint64_t total = take(nodes_[node].right, end);
    relink(nodes_[node].item);
    return total;
  }

  void unlink(int item) {
    heads_[heads_[item].left].right = heads_[item].right;
    heads_[heads_[item].right].left = heads_[item].left;
    for (int row = nodes_[item].down; row != item; row = nodes_[row].down) {
      for (int at = nodes_[row].right; at != row;) {
        const Node node = nodes_[at];
        nodes_[node.up].down = node.down;
        nodes_[node.down].up = node.up;
        --heads_[node.item].options;
        at = node.right;
      }
    }
  }

  void relink(int item) {
    for (int row = nodes_[item].up; row != item; row = nodes_[row].up) {
      for (int at = nodes_[row].right; at != row;) {
        const Node node = nodes_[at];
        nodes_[node.up].down = at;
        nodes_[node.down].up = at;
        ++heads_[node.item].options;
        at = node.right;
      }
    }
    heads_[heads_[item].left].right = item;
    heads_[heads_[item].right].left = item;
  }

  std::vector<Head> heads_;
  std::vector<Node> nodes_;
};

std::uint64_t queens_below(unsigned free, unsigned rising, unsigned falling,
                           unsigned allowed = ~0U) {
  std::uint64_t count = free == 0 ? 1 : 0;
  for (unsigned safe = free & allowed & ~(rising | falling); safe != 0; safe &= safe - 1) {
    const unsigned queen = safe & -safe;
    count += queens_below(free ^ queen, (rising | queen) << 1, (falling | queen) >> 1);
  }
  return count;
}

}  // namespace

std::uint64_t cover_by_hand(int items, int primaries,
                            const std::vector<std::vector<int>>& options) {
  return Links(items, primaries, options).count();
}

std::uint64_t queens_by_hand(int n) {
  const unsigned all = (1U << n) - 1;
  return 2 * queens_below(all, 0, 0, (1U << n / 2) - 1) + queens_below(all, 0, 0, n % 2 << n / 2);
}

}  // namespace census::bench
