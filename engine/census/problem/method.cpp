#include <census/problem/method.hpp>

#include <census/problem/job.hpp>

namespace census {

Method renamed(Method method, std::string name) {
  method.shares.push_back(std::exchange(method.name, std::move(name)));
  return method;
}

Method revised(Method earlier, Method current, std::function<bool(const Job&)> differs) {
  current.tree_version = earlier.tree_version + 1;
  auto& tree = std::get<detail::TreeMethod>(current.kind);
  tree.earlier = std::make_shared<Method>(std::move(earlier));
  tree.differs_from_earlier = std::move(differs);
  return current;
}

Method revised_for_classes(Method search) {
  Method earlier = search;
  earlier.count_fixed = nullptr;
  std::get<detail::TreeMethod>(earlier.kind).prunes_classes = false;
  // Classes of one size were always counted by division.
  return revised(std::move(earlier), std::move(search), [](const Job& job) {
    return job.group && (job.filters_classes() || !job.group->class_size);
  });
}

Method by_least_members(Method search) {
  Method method = renamed(std::move(search), "canonical");
  method.count_fixed = nullptr;
  method.plan = nullptr;
  method.checks_sample = true;
  std::get<detail::TreeMethod>(method.kind).is_for_classes = true;
  return method;
}

Method with_quantity(Method method, const std::string& quantity,
                     const std::function<Value(const Job&, const Ask&)>& work_out) {
  method.quantities.push_back(quantity);
  method.evaluate = [=, others = method.evaluate](const Job& job,
                                                  const Runtime& runtime) -> Answer {
    if (job.quantity != quantity) return others(job, runtime);
    const auto ask = [&](Question question) {
      question.method = job.method->name;
      return evaluate(Job(*job.family, job.params, question), runtime);
    };
    return {{{quantity, work_out(job, ask)}}};
  };
  return method;
}

}  // namespace census
