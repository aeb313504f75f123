#include <census/api/count.hpp>

#include <census/api/call.hpp>
#include <census/base/version.hpp>
#include <census/io/json.hpp>
#include <census/runtime/context.hpp>
#include <census/search/search.hpp>
#include <census/tables/confirm.hpp>
#include <census/tables/independence.hpp>

#include <cmath>

#include <cmath>

namespace census::api {
namespace {

using detail::Json;

/// What every JSON result starts with.
Json job_json(const Job& job) {
  Json json = Json::object();
  json.set("format", detail::kJsonFormat)
      .set("version", std::string(version()))
      .set("family", job.family->name)
      .set("params", detail::to_json(job.family->shown(job.params)))
      .set("method", job.method->name);
  if (const CompiledModel* model = job.params.compiled(); model != nullptr && model->counted)
    json.set("counted", Value::List(model->counted->begin(), model->counted->end()));
  if (const CompiledModel* model = job.params.compiled(); model != nullptr && model->optimum)
    json.set("optimum", Json::result(*model->optimum));
  if (!job.up_to.empty()) json.set("up_to", job.up_to);
  if (job.modulus != 0) json.set("modulus", Json::result(job.modulus));
  if (job.group && !job.group->normalise) json.set("group_order", Value(job.group->order()));
  return json;
}

void add_answer(Json& json, const Job& job, const Answer& answer) {
  for (const auto& [name, value] : answer.quantities) json.set(name, Json::result(value));
  if (answer.digest) json.set("digest", digest_text(*answer.digest));
  if (!job.by.empty()) {
    Json parts = Json::object();
    for (const auto& [key, part] : answer.by) parts.set(job.key_of(key).text(), Json::result(part));
    json.set("by", parts);
  }
  if (job.goal == Question::Goal::solve) {
    json.set("solution", answer.solution ? to_value(*answer.solution, job.family->shape) : Value());
  }
  if (answer.solution && job.family->spell)
    json.set("spelled", job.family->spell(job.params, *answer.solution));
}

/// `first` is the settled job of the question.
Answer confirmed(const detail::Call& call, const Job& first, const Question& question,
                 const Confirmation& confirmation) {
  std::string found;
  detail::MethodChoice choice{confirmation.methods, confirmation.effort};
  choice.saves_answers = call.runner().checkpoint != nullptr;
  choice.settle = [&](const Job& job, const Runtime&) {
    return found.empty() ? first : call.settled(job);
  };
  choice.evaluate = [&](const Job& job, const Runtime& limits) {
    Answer answer = call.runner()(job, limits);
    const std::string count = answer.quantities.at("count").text();
    if (found.empty())
      found =
          fmt::format("{} gave {}", job.method->name, count.size() <= 200 ? count : "a long count");
    return answer;
  };
  try {
    return detail::confirm(*first.family, first.params, question, 0, choice, call.runtime());
  } catch (const Stopped& stop) {
    if (found.empty()) throw;
    throw Stopped(fmt::format("{}; {}, which is not confirmed", stop.what(), found));
  }
}

Result run_job(const Request& request, const Question& question,
               const Confirmation* confirmation = nullptr) {
  detail::Call call(request.run);
  Job job = call.job_of(request, question);
  const auto result_of = [&](Answer answer, bool is_complete) {
    const Runtime& runtime = call.runtime();
    const Answer::Spent earlier = answer.earlier;
    return Result{job,
                  std::move(answer),
                  is_complete,
                  call.shard(),
                  runtime.threads(),
                  runtime.simd(),
                  earlier.seconds + runtime.elapsed().count(),
                  earlier.cpu_seconds + call.cpu_seconds()};
  };
  call.open_checkpoint([&](const auto& visit) { visit(job); });
  job = call.settled(job);
  if (const CompiledModel* model = job.params.compiled();
      model != nullptr && model->optimum && !model->optimum->is_null() && job.quantity != "optimum")
    call.runtime().tell("the optimum is " + model->optimum->text());
  if (job.method->is_announced && job.goal == Question::Goal::evaluate &&
      question.method != job.method->name)
    call.runtime().tell(message("counting by <<method {}>>", job.method->name));
  Answer answer;
  try {
    call.perform([&] {
      answer =
          confirmation != nullptr ? confirmed(call, job, question, *confirmation) : call.run(job);
    });
    if (job.goal == Question::Goal::evaluate) detail::require_digest(job, answer);
  } catch (const Stopped& stop) {
    throw StoppedJob(stop, result_of({.partial = stop.partial}, false));
  }
  const bool is_complete = !answer.partial;
  Result result = result_of(std::move(answer), is_complete);
  result.independent = detail::independent_methods(
      *job.family, result.answer.methods, [&] { return job.params; }, question);
  return result;
}

Json interval_json(const detail::Interval& interval) {
  Json json = Json::object();
  json.set("low", Json::real(interval.low))
      .set("mid", Json::real(interval.mid))
      .set("high", Json::real(interval.high));
  return json;
}

/// Nothing if the count does not end within a second.
std::optional<detail::Estimate> estimate_by_running(const Job& job, const Runtime& runtime) {
  const Clock::time_point start = Clock::now();
  try {
    const Answer answer = evaluate(job, detail::with_time_limit(runtime, Seconds(1)));
    const auto exactly = [](double figure) { return detail::Interval{figure, figure, figure}; };
    const Integer& count = answer.quantities.at("count").as<Integer>();
    return {{exactly(static_cast<double>(answer.nodes.value_or(0))),
             bit_length(count) < 998 ? exactly(count.get_d())
                                     : detail::Interval{1e300, 1e300, HUGE_VAL},
             exactly(Seconds(Clock::now() - start).count())}};
  } catch (const Stopped&) {
    runtime.check();
    return {};
  }
}

/// A slow method that has no estimate gives way to the family's search, in `job` too.
detail::Estimate estimate_of(Job& job, const Question& question, std::uint64_t seed,
                             const Runtime& runtime) {
  const auto* layered = job.method->as<detail::LayeredMethod>();
  if (job.method->sums_terms() || (!job.method->is<detail::TreeMethod>() && layered == nullptr)) {
    const Method* search = job.family->method_with(&Method::is<detail::TreeMethod>);
    if (question.method == job.method->name || search == nullptr) {
      throw UsageError(
          "only a tree search or a count by merged states can be estimated, and <<method {}>> is "
          "neither",
          job.method->name);
    }
    if (const auto exact = estimate_by_running(job, runtime)) return *exact;
    runtime.tell(
        message("a count uses <<method {}>>, which takes over a second and has no estimate; this "
                "is for <<method {}>>",
                job.method->name, search->name));
    Question by_search = question;
    by_search.method = search->name;
    job = Job(*job.family, job.params, by_search);
  }
  detail::Estimate found = layered != nullptr
                               ? layered->estimate(job, runtime)
                               : detail::estimate(*detail::own_tree(job, runtime), seed, runtime);
  for (double* solutions : {&found.count.low, &found.count.mid, &found.count.high})
    *solutions /= detail::class_divisor(job).get_d();
  return found;
}

}  // namespace

const Value& Result::value() const {
  if (!is_complete) throw Stopped("only a part of the job has been done, so it has no result");
  return answer.quantities.at(job.quantity);
}

const Integer& Result::count() const { return value().as<Integer>(); }

std::string Result::unconfirmed() const {
  return independent == 1 ? detail::unconfirmed_text("") : "";
}

std::string Result::json() const {
  Json json = job_json(job);
  json.set("complete", is_complete);
  if (is_complete) {
    add_answer(json, job, answer);
    if (independent > 0)
      json.set("confirmed", independent > 1)
          .set("independent", independent)
          .set("methods", Value::List(answer.methods.begin(), answer.methods.end()));
  } else {
    // A subtotal never appears under the name of a quantity.
    json.set("partial", Json::result(answer.partial ? Value(*answer.partial) : Value()));
    if (answer.partial && job.group) json.set("partial_counts", detail::what_tree_counts(job));
    if (shard.is_shard()) json.set("shard", shard.index).set("shards", shard.of);
  }
  if (answer.nodes) json.set("nodes", Json::result(*answer.nodes));
  const auto rounded = [](double time) { return Json::real(std::round(time * 1e6) / 1e6); };
  return json.set("threads", threads)
      .set("simd", std::string(name_of(simd)))
      .set("seconds", rounded(seconds))
      .set("cpu_seconds", rounded(cpu_seconds))
      .line();
}

Result count(const Request& request) {
  Question question = request.question;
  question.goal = Question::Goal::evaluate;
  question.quantity = "count";
  return run_job(request, question);
}

Result confirm(const Request& request, const Confirmation& confirmation) {
  if (request.run.shard.is_shard())
    throw UsageError("a shard gives no count to <<confirm>>; confirm the merged checkpoint");
  Question question = request.question;
  question.goal = Question::Goal::evaluate;
  question.quantity = "count";
  if (!confirmation.methods.empty()) question.method = confirmation.methods[0];
  return run_job(request, question, &confirmation);
}

Result solve(const Request& request) {
  Question question = request.question;
  // For a family that has only `dp`, programs rely on getting its count.
  const auto shows_solutions = [](const Method& method) {
    return method.solve && !method.is<detail::LayeredMethod>();
  };
  const std::vector<Method>& methods = request.family.methods;
  const bool finds_solution =
      question.quantity.empty() && std::any_of(methods.begin(), methods.end(), shows_solutions);
  question.goal = finds_solution ? Question::Goal::solve : Question::Goal::evaluate;
  return run_job(request, question);
}

std::string Estimate::json() const {
  Json json = job_json(job);
  json.set("complete", is_complete)
      .set("nodes", interval_json(nodes))
      .set("count", interval_json(count))
      .set("seconds", interval_json(seconds));
  if (widest_layer) {
    json.set("widest_layer_states", interval_json(widest_layer->states))
        .set("widest_layer_bytes", interval_json(widest_layer->bytes));
  }
  return json.set("threads", threads).line();
}

Estimate estimate(const Request& request, std::uint64_t seed) {
  const detail::Call call(request.run);
  Question question = request.question;
  question.goal = Question::Goal::evaluate;
  question.quantity = "count";
  Estimate found{{}, call.settled(call.job_of(request, question)), call.runtime().threads()};
  call.perform([&] {
    static_cast<detail::Estimate&>(found) = estimate_of(found.job, question, seed, call.runtime());
  });
  return found;
}

}  // namespace census::api
