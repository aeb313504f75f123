#include <census/claims/confirm.hpp>

#include <census/core/context.hpp>
#include <census/core/error.hpp>
#include <census/core/parse.hpp>
#include <census/scan/grid.hpp>

#include <set>

namespace census::detail {
namespace {

void require_agreement(const Answer& first, const Answer& other, const Job& job) {
  const auto refuse = [&](const std::string& one, const std::string& another) {
    throw Disagreement("at {}: {} gives {} but {} gives {}", describe(job.params), first.methods[0],
                       one, job.method->name, another);
  };
  const Value& value = first.quantities.at(job.quantity);
  if (const Value& found = other.quantities.at(job.quantity); found != value) {
    refuse(value.text(), found.text());
  }
  std::map<std::int64_t, std::array<Integer, 2>> parts;
  for (const auto& [key, count] : first.by) parts[key][0] = count;
  for (const auto& [key, count] : other.by) parts[key][1] = count;
  for (const auto& [key, counts] : parts) {
    if (counts[0] == counts[1]) continue;
    refuse(fmt::format("{} for {} {}", counts[0], job.by, job.key_of(key).text()),
           counts[1].get_str());
  }
}

std::string index_text(const Record& indices, bool names) {
  std::vector<std::string> words;
  for (const auto& [name, index] : indices) words.push_back(names ? name : index.text());
  return words.size() == 1 ? words[0] : '(' + join(words) + ')';
}

std::string stretches_text(const std::vector<Coverage::Stretch>& stretches) {
  constexpr std::size_t kMostShown = 6;
  if (stretches[0].first.empty()) return "";
  std::vector<std::string> shown;
  std::uint64_t hidden = 0;
  for (const Coverage::Stretch& stretch : stretches) {
    if (shown.size() == kMostShown) {
      hidden += stretch.rows;
    } else {
      shown.push_back(index_text(stretch.first, false) +
                      (stretch.rows > 1 ? ".." + index_text(stretch.last, false) : ""));
    }
  }
  return fmt::format(" at {} = {}{}", index_text(stretches[0].first, true), join(shown),
                     hidden > 0 ? fmt::format(" and {} more", hidden) : "");
}

}  // namespace

bool within_effort(std::uint64_t effort, const Runtime& runtime,
                   const std::function<void(const Runtime&)>& work) {
  try {
    if (effort > 0) work(with_budget(runtime, effort));
    return effort > 0;
  } catch (const OverBudget&) {
  } catch (const UsageError&) {  // The parameters are out of this method's reach.
  } catch (const ResourceError&) {
  }
  return false;
}

std::vector<Job> unbudgeted_jobs(const Family& family, const Params& params, Question question,
                                 const std::vector<std::string>& methods) {
  std::vector<Job> jobs;
  if (methods.empty() || question.digest) jobs.emplace_back(family, params, question);
  question.digest = false;
  for (const std::string& method : methods) {
    question.method = method;
    if (!jobs.empty()) question.quantity = jobs[0].quantity;
    const auto is_same = [&](const Job& job) { return job.method->name == method; };
    if (std::none_of(jobs.begin(), jobs.end(), is_same))
      jobs.emplace_back(family, params, question);
  }
  return jobs;
}

Answer confirm(const Family& family, const Params& params, const Question& question,
               const Panel& panel, const Runtime& runtime) {
  Answer agreed;
  const auto hear = [&](const Job& job, Answer answer) {
    if (agreed.methods.empty()) {
      agreed = std::move(answer);
    } else {
      require_agreement(agreed, answer, job);
    }
    agreed.methods.push_back(job.method->name);
  };
  const std::vector<Job> jobs = unbudgeted_jobs(family, params, question, panel.methods);
  for (const Job& job : jobs) hear(job, panel.evaluate(job, runtime));
  for (const Method& method : family.methods) {
    if (!panel.methods.empty() || question.check || contains(agreed.methods, method.name)) continue;
    if (method.is_for_classes && question.up_to.empty()) continue;
    within_effort(panel.effort, runtime, [&](const Runtime& limited) {
      const Job job(family, params,
                    {.quantity = jobs[0].quantity,
                     .method = method.name,
                     .by = question.by,
                     .up_to = question.up_to});
      hear(job, evaluate(job, limited));
    });
  }
  return agreed;
}

void Coverage::add(const Family& family, const Record& indices,
                   const std::vector<std::string>& methods) {
  std::set<std::string> logics;
  for (const std::string& name : methods) {
    const auto method = std::find_if(family.methods.begin(), family.methods.end(),
                                     [&](const Method& each) { return each.name == name; });
    const bool is_derived = method != family.methods.end() && !method->derived_from.empty();
    logics.insert(is_derived ? method->derived_from : name);

    auto entry = std::find_if(methods_.begin(), methods_.end(),
                              [&](const Entry& each) { return each.first == name; });
    if (entry == methods_.end()) entry = methods_.insert(entry, {name, {}});
    std::vector<Stretch>& stretches = entry->second;
    if (stretches.empty() || stretches.back().first_row + stretches.back().rows < rows_) {
      stretches.push_back({rows_, 0, indices});
    }
    ++stretches.back().rows;
    stretches.back().last = indices;
  }
  independent_ = rows_++ == 0 ? logics.size() : std::min(independent_, logics.size());
}

std::string Coverage::text() const {
  // Methods that ran at the same rows are named together.
  std::string text;
  for (auto entry = methods_.begin(); entry != methods_.end(); ++entry) {
    const std::string where = stretches_text(entry->second);
    text += entry->first;
    if (entry + 1 == methods_.end()) return text + where;
    text += where == stretches_text(entry[1].second) ? ", " : where + "; ";
  }
  return "none";
}

}  // namespace census::detail
