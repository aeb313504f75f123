#pragma once

#include <census/problem/job.hpp>

namespace census::detail {

/// What a rank does when the leader has summoned it: it runs the encoded job up to its first
/// layered search, and takes its share of that. If it cannot get there, it tells the leader why.
void share_layers(const Value& definition, bool keeps_first_orders, const Registry& families,
                  const Runtime& runtime);

}  // namespace census::detail
