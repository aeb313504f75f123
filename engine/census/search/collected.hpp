#pragma once

#include <census/problem/job.hpp>

namespace census {

/// A method from a function that returns all the solutions, in a fixed order, for a question that
/// has few. It counts, digests, lists, samples and solves; its quantity `solutions` gives them all.
/// `statistic` is for `--by`.
Method collected(std::string name,
                 const std::function<std::vector<Solution>(const Params&, const Runtime&)>& find,
                 const std::function<std::int64_t(const Solution&)>& statistic = {});

}  // namespace census
