// Prints the man page.

#include <census/base/version.hpp>
#include <census/cli/help.hpp>
#include <census/cli/options.hpp>
#include <census/enumerators/registry.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

std::string escaped(std::string_view text) {
  std::string roff = "\\&";
  for (const char c : text)
    roff += c == '-'    ? "\\-"
            : c == '\'' ? "\\(aq"
            : c == '^'  ? "\\(ha"
            : c == '\\' ? "\\e"
                        : std::string(1, c);
  return roff;
}

std::string entry(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", escaped(term), escaped(meaning));
}

std::string verbs_and_options() {
  std::string page = ".SH VERBS\n";
  std::map<std::string, std::vector<std::string>> takers;
  for (const Verb& verb : verbs()) {
    page += entry(verb.name, verb.summary);
    for (const std::string& name : verb.options) takers[name].push_back(verb.name);
  }
  page += ".SH OPTIONS\n";
  for (const auto& [name, names] : takers) {
    const Option& option = *find_option(name);
    page += entry(fmt::format("--{} {}", name, option.value),
                  fmt::format("{} [{}]", option.help, join(names)));
  }
  return page;
}

std::string families_and_examples() {
  std::string page = ".SH FAMILIES\n";
  std::string examples = ".SH EXAMPLES\n.nf\n";
  for (const Family& family : built_in_families()) {
    if (family.help.one_off) continue;
    page += fmt::format(".SS {}\n{}\n", escaped(family.name), escaped(family.summary));
    for (const auto& [term, meaning] : family_entries(family)) page += entry(term, meaning);
    if (!family.help.examples.empty())
      examples += escaped("census " + family.help.examples[0]) + '\n';
  }
  return page + examples + ".fi\n";
}

constexpr const char* kHead = R"(.TH CENSUS 1 "" "census {}"
.nh
.ad l
.SH NAME
census \- count, list and verify the solutions of combinatorial problems
.SH SYNOPSIS
.B census
.I VERB FAMILY
[family options] [run options]
.SH DESCRIPTION
Counts are exact at any size, and a run that is stopped prints none.
A family's defaults are the puzzle as its book sets it.
A whole number may be typed 1000000, 1_000_000, 1e6 or 10\(ha6.
.B census\-mpi
is the same program, run under
.BR mpirun (1).
)";

constexpr const char* kTail = R"(.SH EXIT STATUS
0 done; 1 a claim is refuted, or two computations disagree; 2 bad usage or input;
3 stopped or incomplete; 4 out of memory or disk, or another I/O failure.
.SH FILES
Below the prefix of the installation,
.I share/census/claims
holds the books' statements for
.BR "census verify" ,
and
.I share/doc/census
the manual.
)";

}  // namespace
}  // namespace census::detail

int main() {
  using namespace census::detail;
  fmt::print("{}{}{}{}", fmt::format(kHead, census::version()), verbs_and_options(),
             families_and_examples(), kTail);
}
