#include <census/claims/report.hpp>
#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

const std::vector<std::string> kClaimOptions{"claimed", "bfile", "corrected",   "offset", "of",
                                             "by",      "up-to", "min-methods", "for",    "param"};

/// Commas outside brackets make a list, and `key:count` a table's entry.
Value typed_value(const std::string& text) {
  Value::List items;
  std::string item;
  int depth = 0;
  for (const char c : text + ',') {
    depth += (c == '(') - (c == ')');
    if (c != ',' || depth > 0) {
      item += c;
      continue;
    }
    const std::size_t colon = item.find(':');
    items.push_back(colon == std::string::npos
                        ? Value(std::string(trim(item)))
                        : Value::List{item.substr(0, colon), item.substr(colon + 1)});
    item.clear();
  }
  return items.size() > 1 || text.find(':') != std::string::npos ? Value(items) : Value(text);
}

Claim typed_claim(const Invocation& call) {
  Claim claim{.id = call.family->name,
              .family = call.family,
              .settings = call.settings,
              .question = call.question()};
  claim.question.method.clear();
  if (call.has("claimed")) claim.claimed = {typed_value(call.text("claimed")), "--claimed"};
  if (call.has("corrected")) claim.corrected = {typed_value(call.text("corrected")), "--corrected"};
  if (call.has("bfile")) claim.bfile = call.text("bfile");
  if (call.has("offset")) claim.offset = parse_integer(call.text("offset"), "--offset");
  if (call.has("min-methods"))
    claim.min_methods = parse_integer(call.text("min-methods"), "--min-methods", 1, 100).get_ui();
  claim.methods = call.choice().methods;
  if (call.has("method") && claim.methods.empty()) claim.methods = {call.text("method")};
  return claim;
}

std::vector<Claim> claims_of(const Invocation& call) {
  if (call.family != nullptr) return {typed_claim(call)};
  for (const auto& [option, value] : call.options) {
    if (!contains(kClaimOptions, option) && option != "method") continue;
    throw UsageError("--{} goes with a family and --claimed or --bfile; a claim file has its own",
                     option);
  }
  if (!call.settings.empty())
    throw UsageError("--for and --param go with a family and --claimed or --bfile");
  return read_claims(*call.families, call.paths);
}

void for_unbudgeted_jobs(const std::vector<PreparedClaim>& cases, const Runtime& runtime,
                         const std::function<bool(const Job&)>& visit) {
  for (const PreparedClaim& subject : cases) {
    const Claim& claim = subject.claim;
    if (claim.family == nullptr || !claim.asks_quantity()) continue;
    std::uint64_t rows =
        sweeps_rows(*claim.family) ? std::min(subject.rows, kRowsLookedUp) : subject.rows;
    for (GridCursor cursor(subject.grid.axes, runtime); rows-- > 0 && cursor.advance();) {
      for (const Job& job : unbudgeted_jobs(*claim.family, subject.grid.params(cursor.indices()),
                                            claim.question, claim.methods)) {
        if (!visit(job)) return;
      }
    }
  }
}

ExitCode verify_claims(const Invocation& call) {
  Session session(call);
  MethodChoice choice = call.choice();
  choice.evaluate = [&](const Job& job, const Runtime&) { return session.run(job); };
  choice.saves_answers = call.has("checkpoint");
  std::vector<PreparedClaim> cases;
  std::size_t width = std::string_view("claim").size();
  for (Claim& claim : claims_of(call)) {
    session.protect(claim.place.substr(0, claim.place.rfind(':')));
    if (claim.bfile) session.protect(*claim.bfile);
    session.protect_files(claim.family, claim.settings);
    width = std::max(width, claim.id.size());
    cases.emplace_back(std::move(claim), session.runtime());
  }
  const Jobs jobs = [&](const auto& visit) {
    for_unbudgeted_jobs(cases, session.runtime(), visit);
  };
  session.open_checkpoint(jobs);
  if (session.shard().is_shard()) {
    session.run_shard(jobs);
    return ExitCode::done;
  }
  std::optional<Output> page;
  if (call.has("report")) page.emplace(call.text("report"), session.runtime());

  std::vector<Finding> findings;
  session.write([&](Output& output) {
    for (const PreparedClaim& subject : cases) {
      findings.push_back(verify(subject, choice, session.runtime()));
      if (call.has("json")) continue;
      output.offer((findings.size() == 1 ? heading_text(width) : "") +
                   finding_text(findings.back(), width));
    }
    output.offer(call.has("json") ? report_json(findings) : summary_text(findings) + '\n');
    if (page) page->write(report_html(findings));
    // What a stop cut short must not replace a whole report.
    if (exit_code(findings) != ExitCode::stopped || !session.runtime().stop_requested()) return;
    if (page) page->keep_partial();
    session.runtime().check();
  });
  if (page) page->commit();
  return exit_code(findings);
}

}  // namespace

Verb verify_verb() {
  std::vector<std::string> options = kClaimOptions;
  options.back() = "effort";
  options.insert(options.end(), {"report", "shard"});
  return {.name = "verify",
          .summary = "checks claim files or folders of them, or one claim about a family",
          .subject = Verb::Subject::paths,
          .family_signs = {"claimed", "bfile"},
          .options = with_job_options(options),
          .run = verify_claims};
}

}  // namespace census::detail
