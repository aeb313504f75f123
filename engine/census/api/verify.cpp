#include <census/api/verify.hpp>

#include <census/api/call.hpp>
#include <census/claims/report.hpp>

namespace census::api {

struct Report::Details {
  std::vector<detail::PreparedClaim> claims;
  std::vector<detail::Finding> findings;  // They point to the claims.
};

namespace {

void report_files(const detail::Claim& claim, const VerifyOptions& options) {
  if (!options.on_file) return;
  for (const std::string& path : claim.files()) options.on_file(path);
}

/// The jobs that run whatever they cost, which are those that a checkpoint may hold.
void for_saved_jobs(const std::vector<detail::PreparedClaim>& claims, const Runtime& runtime,
                    const std::function<bool(const Job&)>& visit) {
  for (const detail::PreparedClaim& prepared : claims) {
    const detail::Claim& claim = prepared.claim;
    if (claim.family == nullptr || !claim.asks_quantity()) continue;
    const std::uint64_t rows = detail::sweeps_rows(*claim.family)
                                   ? std::min(prepared.rows, detail::kRowsLookedUp)
                                   : prepared.rows;
    if (!detail::for_unbudgeted_jobs({prepared.grid, claim.question, {claim.methods}}, rows,
                                     runtime, visit))
      return;
  }
}

Report check_claims(std::vector<detail::Claim> claims, const VerifyOptions& options,
                    const RunOptions& run) {
  detail::Call call(run);
  const auto details = std::make_shared<Report::Details>();
  std::size_t id_width = std::string_view("claim").size();
  for (detail::Claim& claim : claims) {
    report_files(claim, options);
    id_width = std::max(id_width, claim.id.size());
    details->claims.emplace_back(std::move(claim), call.runtime());
  }
  const detail::Jobs jobs = [&](const auto& visit) {
    for_saved_jobs(details->claims, call.runtime(), visit);
  };
  call.open_checkpoint(jobs);
  if (call.shard().is_shard()) {
    call.run_shard(jobs);
    return {{}, details};
  }

  const detail::MethodChoice choice{
      .methods = options.confirmation.methods,
      .effort = options.confirmation.effort,
      .evaluate = [&](const Job& job, const Runtime&) { return call.run(job); },
      .saves_answers = !run.checkpoint.empty()};
  std::vector<Finding> findings;
  call.perform([&] {
    for (const detail::PreparedClaim& claim : details->claims) {
      const detail::Finding& found =
          details->findings.emplace_back(detail::verify(claim, choice, call.runtime()));
      findings.push_back({claim.claim.id, found.verdict, found.coverage.independent(),
                          found.counterexample, found.reason,
                          (findings.empty() ? detail::heading_text(id_width) : "") +
                              detail::finding_text(found, id_width)});
      if (options.on_finding) options.on_finding(findings.back());
    }
  });
  return {std::move(findings), details};
}

}  // namespace

ExitCode Report::exit_code() const {
  return findings.empty() ? ExitCode::stopped : detail::exit_code(details_->findings);
}
std::string Report::summary() const { return detail::summary_text(details_->findings); }
std::string Report::json() const { return detail::report_json(details_->findings); }
std::string Report::html() const { return detail::report_html(details_->findings); }

Report verify(const Request& request, const Claim& claim, const VerifyOptions& options) {
  detail::Claim written{.id = request.family.name,
                        .family = &request.family,
                        .settings = request.options,
                        .question = request.question,
                        .offset = claim.offset,
                        .methods = options.confirmation.methods,
                        .min_methods = claim.min_methods};
  written.question.goal = Question::Goal::evaluate;
  if (const std::string method = std::exchange(written.question.method, "");
      written.methods.empty() && !method.empty())
    written.methods = {method};
  if (claim.claimed) written.claimed = {*claim.claimed, "--claimed"};
  if (claim.corrected) written.corrected = {*claim.corrected, "--corrected"};
  if (!claim.bfile.empty()) written.bfile = claim.bfile;
  return check_claims({written}, options, request.run);
}

Report verify_files(const Registry& families, const std::vector<std::string>& paths,
                    const VerifyOptions& options, const RunOptions& run) {
  if (paths.empty()) throw UsageError("no claim file was named");
  return check_claims(detail::read_claims(families, paths), options, run);
}

}  // namespace census::api
