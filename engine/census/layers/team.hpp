#pragma once

#include <census/base/error.hpp>
#include <census/io/codec.hpp>
#include <census/layers/layer.hpp>
#include <census/problem/communicator.hpp>

namespace census::detail {

/// The ranks that divide some layers between them. Each owns a range of hashes.
///
/// Whatever sends a message is collective. Any rank may resign at any exchange, which is
/// then the last for all, so a failure on one rank never leaves the others waiting.
class Team {
 public:
  /// What the other ranks get when the leader has no more for them to do.
  struct Dismissed {};

  explicit Team(Communicator& communicator) : communicator_(communicator) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team() { resign(ExitCode::resources, "it left the job"); }

  [[nodiscard]] bool leads() const { return communicator_.rank() == 0; }
  [[nodiscard]] bool is_disbanded() const { return is_disbanded_; }
  /// A partition has one owner if its layer has at least this many bits.
  [[nodiscard]] unsigned bits() const;

  /// Each rank's value, in order.
  Value::List gather(const Value& mine);
  /// The leader's value.
  Value broadcast(const Value& leaders = {}) { return gather(leaders)[0]; }

  /// Moves the records of these layers, of which some may be null, to their owners. It returns
  /// whether any rank says that it `has_more`. Other threads may write to the layers meanwhile.
  bool redistribute(const std::vector<Layer*>& layers, bool has_more = false);
  /// Shows the leader all the records of these layers, as parcels.
  void collect(const std::vector<Layer*>& layers, const std::function<void(std::string)>& receive);

  /// Unless the team has disbanded already.
  void resign(ExitCode code, const std::string& reason);

  /// How many bytes a rank should let gather before it redistributes them.
  [[nodiscard]] std::uint64_t backlog_bytes(LayerStore& store) const;

 private:
  [[nodiscard]] int owner(HashRange slice) const;
  /// Throws the error of a rank that has resigned. It sets `has_more` if any rank did.
  std::vector<std::string> exchange(std::vector<std::string> messages, bool& has_more);

  Communicator& communicator_;
  bool is_disbanded_ = false;
};

/// Hands over the records of these layers as parcels, of which the last may be empty.
void for_each_parcel(const std::vector<Layer*>& layers,
                     const std::function<void(std::string)>& receive);
/// Adds a parcel's records to the layers that they came from.
void unpack_parcel(std::string parcel, const std::vector<Layer*>& layers);

}  // namespace census::detail
