#include <census/search/search.hpp>

#include <census/search/ordered.hpp>
#include <census/search/sample.hpp>
#include <census/search/tree_count.hpp>

namespace census::detail {
namespace {

Answer first_solution(const Job& job, const Runtime& runtime) {
  Answer answer;
  for_each_solution(job, runtime, 1, [&](const Solution& first) { answer.solution = first; });
  return answer;
}

}  // namespace

Method search_method(const TreeMaker& make_tree, bool prunes_classes) {
  const auto make = std::make_shared<const TreeMaker>(make_tree);
  Method method{.name = "search",
                .solve = first_solution,
                .visits = true,
                .kind = TreeMethod{make, prunes_classes}};
  method.evaluate = [make](const Job& job, const Runtime& runtime) {
    return count_tree(*make, job, runtime);
  };
  method.list = [make](const Job& job, const Runtime& runtime, Listing& listing) {
    list_in_order(*(*make)(job, runtime), runtime, listing);
  };
  method.sample = [make](const Job& job, const Runtime& runtime, Sampling& sampling) {
    sample_tree(*(*make)(job, runtime), runtime, sampling);
  };
  return method;
}

std::shared_ptr<const Tree> own_tree(const Job& job, const Runtime& runtime) {
  return (*std::get<TreeMethod>(job.method->kind).make)(job, runtime);
}

}  // namespace census::detail
