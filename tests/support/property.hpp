#pragma once

#include <functional>
#include <vector>

namespace census::test {

/// Runs `property` on seeded random cases. A case with a failed expectation is shrunk and reported.
/// The environment variable CENSUS_TEST_SEED picks other cases, and CENSUS_TEST_CASES fewer.
void for_random_cases(int cases, const std::function<void()>& property);

/// Expects that the cases held at least `least` of some rare kind, unless they were cut to fewer.
void expect_met(int times, int least);

/// A value of the present case, from `least` to `most` inclusive.
long pick(long least, long most);

template <class T>
T one_of(const std::vector<T>& choices) {
  return choices[pick(0, static_cast<long>(choices.size()) - 1)];
}

}  // namespace census::test
