#pragma once

#include <census/claims/claim.hpp>

namespace census::detail {

/// A claim that is run against the clock.
struct Workload {
  PreparedClaim subject;
  std::string stresses;
  std::string unit = "solutions";
  std::optional<Integer> work;  ///< In units. By default the count, or else the rows or lines.
  std::string checksum;         ///< If set, the work is to list, and this is the text's checksum.

  [[nodiscard]] const std::string& id() const { return subject.claim.id; }
  /// A fingerprint of what is computed: equal ones have rates that can be compared.
  [[nodiscard]] std::string definition() const;
};

/// The workloads of one size in a claim file.
struct Suite {
  /// Throws a UsageError that names the file and line.
  Suite(const Registry& families, std::string_view text, const std::string& path,
        std::string wanted_size, const Runtime& runtime);

  static const std::vector<std::string>& sizes();

  std::string name = "custom";
  std::string version = "1";
  std::string size;
  std::vector<Workload> workloads;
};

}  // namespace census::detail
