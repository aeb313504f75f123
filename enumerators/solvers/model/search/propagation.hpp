#pragma once

#include <enumerators/solvers/model/search/program.hpp>

namespace census::detail::csp {

/// How much is deduced at each node. None of it changes the solutions.
struct Effort {
  /// Whether a constraint acts on every change of a domain, and not only when one is fixed.
  bool follows_changes = true;
  bool uses_pigeonholes = true;
};

/// One thread's propagation engine. What it deduces depends on the path alone.
class Propagation {
 public:
  /// Every propagator is queued.
  Propagation(const Program& program, Effort effort, const Runtime& runtime);

  [[nodiscard]] Store& store() { return store_; }
  [[nodiscard]] const Store& store() const { return store_; }
  /// Follows up the changes to the store. On failure it must be taken back to a mark.
  bool propagate();

  /// How many variables are not fixed.
  [[nodiscard]] std::uint32_t open() const { return variables_ - store_.fixed(); }
  /// About a nanosecond a unit, and the same on every machine.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  void add_work(std::uint64_t work) { work_ += work; }

 private:
  bool take_events(bool follows_changes);
  bool on_fixed(Var var);
  bool on_changed(Var var, Bits values);
  void count_change(const Store::Change& change);
  void wake(Program::Wake some);
  bool run_sum(std::uint32_t sum);
  bool run_counted_sum(const Program::CountedSum& counted);
  bool run_tracked_sum(const Program::TrackedSum& tracked);
  bool run(const Program::Propagator& propagator);

  const Program& program_;
  Store store_;
  bool follows_changes_;
  std::uint32_t variables_;
  std::uint64_t work_ = 0;
  std::vector<Bits> enabled_;
  std::vector<Bits> queued_;         // A bit for each propagator.
  std::vector<std::uint32_t> busy_;  // A stack of the words of `queued_` that are not zero.
  std::uint32_t* busy_top_;
  std::vector<Bits> scratch_;
};

}  // namespace census::detail::csp
