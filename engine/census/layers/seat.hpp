#pragma once

#include <census/layers/layer_file.hpp>
#include <census/layers/team.hpp>
#include <census/problem/driver.hpp>

namespace census::detail {

/// What a layered search takes from the job that it is part of: a file in the checkpoint, and the
/// ranks. It is taken before the form of the layers is chosen, since it may decide that.
struct Seat {
  enum class Uses { checkpoint, checkpoint_and_ranks };

  Seat() = default;
  /// `suffix` ends the name of the file.
  Seat(const Runtime& runtime, const char* suffix, Uses uses = Uses::checkpoint_and_ranks);

  /// The first item of the identity of the leader's layers, or else of the saved ones, if any.
  [[nodiscard]] std::optional<std::string> form() const;
  /// What the path of the file adds to that of the checkpoint.
  [[nodiscard]] std::string part() const;
  /// Refuses the file if it holds the work of another job, or of another search of this one.
  void require_own(const LayerFileHeader& header) const;
  /// For a file whose states mean something else.
  void tell_of_fresh_start(const Runtime& runtime) const;

  /// On the leader: summons the other ranks, and makes the team if their states mean the same.
  /// Otherwise it drops the communicator.
  void recruit(const Value& identity, const Runtime& runtime);
  /// What the other ranks do in place of the driver: they `prepare`, and then `obey` each order
  /// that the leader broadcasts. It ends with Team::Dismissed.
  [[noreturn]] void follow(const Value& identity, const std::function<void()>& prepare,
                           const std::function<void(Items)>& obey) const;

  std::optional<Saving> saving;
  std::unique_ptr<Communicator> communicator;
  std::unique_ptr<Team> team;  ///< All ranks but the leader have it from the start.
  Value leaders_identity;
};

}  // namespace census::detail
