#include <census/search/collected.hpp>

#include <census/search/search.hpp>

namespace census {
namespace {

/// A root whose children are the solutions. A state is a solution's address.
struct Collection {
  [[nodiscard]] const Solution* root() const { return nullptr; }
  [[nodiscard]] bool solved(const Solution* s) const { return s != nullptr; }
  [[nodiscard]] std::int64_t statistic(const Solution* s) const {
    return measure ? measure(*s) : 0;
  }
  void solution(const Solution* s, SearchPath, Solution& out) const { out = *s; }

  void children(const Solution* s, auto&& visit) const {
    for (std::size_t i = 0; s == nullptr && i < all.size(); ++i) visit(&all[i]);
  }

  std::vector<Solution> all;
  std::function<std::int64_t(const Solution&)> measure;
};

}  // namespace

Method collected(std::string name,
                 const std::function<std::vector<Solution>(const Params&, const Runtime&)>& find,
                 const std::function<std::int64_t(const Solution&)>& statistic) {
  Method method = detail::search_method([=](const Job& job, const Runtime& runtime) {
    return detail::tree_of(Collection{find(job.params, runtime), statistic}, job, runtime);
  });
  method.name = std::move(name);
  // The work is done before the tree exists, so there is nothing to estimate or share out.
  method.kind = detail::DirectMethod();
  method.quantities.emplace_back("solutions");
  method.evaluate = [find, count = method.evaluate](const Job& job,
                                                    const Runtime& runtime) -> Answer {
    if (job.quantity == "count") return count(job, runtime);
    const Family& family = *job.family;
    Value::List all;
    for (const Solution& solution : find(job.params, runtime))
      all.push_back(family.spell ? family.spell(job.params, solution)
                                 : to_value(solution, family.shape));
    return {{{"solutions", all}}};
  };
  return method;
}

}  // namespace census
