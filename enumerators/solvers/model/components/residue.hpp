#pragma once

#include <enumerators/solvers/model/components/layout.hpp>

#include <cassert>

namespace census::detail::components {

/// What is left of a formula after some choices and unit propagation, with a trail to take them
/// back.
class Residue {
 public:
  using Mark = std::size_t;

  /// It refers to the layout.
  explicit Residue(const Layout& layout)
      : layout_(layout), words_(layout.root), domains_(layout.root.size()), trail_(256) {
    for (const Layout::Variable& variable : layout.variables) words_.push_back(variable.values);
  }

  /// See Layout.
  [[nodiscard]] const Bits* open() const { return words_.data(); }
  [[nodiscard]] Bits domain(Var var) const { return words_[domains_ + var]; }

  /// False if a clause fails, and the residue must then be taken back to a mark.
  bool assign(Var var, int value) {
    events_.clear();
    shift_ = 0;
    narrow({var, only(value)});
    for (std::size_t next = 0; next < events_.size(); ++next) {
      if (!follow(events_[next])) return false;
    }
    return true;
  }
  /// The weight of the variables that the last `assign` has fixed.
  [[nodiscard]] std::uint64_t shift() const { return shift_; }

  /// Closes the other bits of a word, which belong to other components.
  void keep(std::uint32_t word, Bits bits) {
    if ((words_[word] & ~bits) != 0) set(word, words_[word] & bits);
  }

  [[nodiscard]] Mark mark() const { return top_; }
  void undo(Mark mark) {
    work += top_ - mark;
    for (; top_ > mark; --top_) words_[trail_[top_ - 1].word] = trail_[top_ - 1].bits;
  }
  /// Calls `visit(var)` for those whose domains have changed since the mark, some more than once.
  void for_narrowed(Mark mark, const auto& visit) const {
    for (; mark < top_; ++mark) {
      if (trail_[mark].word >= domains_) visit(trail_[mark].word - domains_);
    }
  }

  std::uint64_t work = 0;  ///< In units of a quarter of a node's worth.

 private:
  struct Event {
    Var var;
    Bits old;
    Bits now;
  };

  void set(std::uint32_t word, Bits bits) {
    if (top_ == trail_.size()) [[unlikely]]
      trail_.resize(2 * top_);
    trail_[top_++] = {word, std::exchange(words_[word], bits)};
  }

  bool narrow(Literal literal) {
    const Bits old = domain(literal.var);
    const Bits now = old & literal.values;
    if (now == old || now == 0) return now != 0;
    const Layout::Variable& variable = layout_.variables[literal.var];
    const bool is_fixed = (now & (now - 1)) == 0;
    set(domains_ + literal.var, now);
    const std::uint32_t word = variable.first_bit / 64;
    assert((words_[word] >> variable.first_bit % 64 & variable.values) == old);
    set(word, words_[word] ^ (is_fixed ? old : old ^ now) << variable.first_bit % 64);
    if (variable.shifts != nullptr && is_fixed) shift_ += variable.shifts[least_of(now)];
    events_.push_back({literal.var, old, now});
    return true;
  }

  bool follow(Event event) {
    for (const auto [values, number] : layout_.tests[event.var]) {
      if ((event.now & ~values) == 0 && (event.old & ~values) != 0) {
        for (const auto [word, bits] : layout_.occurrences[number]) keep(word, ~bits);
      } else if ((event.now & values) == 0 && (event.old & values) != 0) {
        work += layout_.implications[number].size();
        for (const Literal literal : layout_.implications[number]) {
          if (!narrow(literal)) return false;
        }
        for (const auto [word, bits] : layout_.occurrences[number]) {
          for (const int bit : members(words_[word] & bits)) {
            if (!enforce(layout_.clauses[64 * word + bit])) return false;
          }
        }
      }
    }
    work += layout_.tests[event.var].size();
    return true;
  }

  bool enforce(std::span<const Literal> clause) {
    const Literal* possible = nullptr;
    work += 3;
    for (const Literal& literal : clause) {
      if ((domain(literal.var) & literal.values) == 0) continue;
      if (possible != nullptr) return true;
      possible = &literal;
    }
    return possible != nullptr && narrow(*possible);
  }

  const Layout& layout_;
  std::vector<Bits> words_;  // The open bits, and then the domains.
  std::uint32_t domains_;
  std::vector<Patch> trail_;  // Words as they were.
  Mark top_ = 0;
  std::vector<Event> events_;
  std::uint64_t shift_ = 0;
};

}  // namespace census::detail::components
