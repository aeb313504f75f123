#pragma once

#include <functional>
#include <vector>

namespace census::test {

/// Runs `property` on seeded random cases. A case with a failed expectation is shrunk and reported.
/// The environment variable CENSUS_TEST_SEED picks other cases, and CENSUS_TEST_CASES fewer.
/// `has_enough` says whether the cases have held enough of some rare kind. Until they have, further
/// rounds are drawn, and it is a failure if a few rounds are not enough.
void for_random_cases(int cases, const std::function<void()>& property,
                      const std::function<bool()>& has_enough = {});

/// A value of the present case, from `least` to `most` inclusive.
long pick(long least, long most);

template <class T>
T one_of(const std::vector<T>& choices) {
  return choices[pick(0, static_cast<long>(choices.size()) - 1)];
}

}  // namespace census::test
