#include <census/layers/shortest.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

namespace census {
namespace {

using detail::quote;

std::string frame(const std::string& heading, const SolutionChecker& checker) {
  const std::string picture = checker.picture();
  if (picture.find('\n') != std::string::npos)
    return fmt::format("{}\n{}\n\n", detail::trim(heading), picture);
  return fmt::format("{:<16} {}\n", heading, picture);
}

/// Throws a Disagreement that names the first illegal move. It draws each position if there is
/// `pictures`.
void replay(SolutionChecker& checker, std::string_view moves, std::string* pictures) {
  if (pictures != nullptr) *pictures = frame("start", checker);
  int number = 0;
  for (const std::string_view move : checker.moves_in(moves)) {
    ++number;
    const auto place = [&] { return fmt::format("move {}, {}", number, quote(move)); };
    detail::at_place(place, [&] {
      if (const std::string fault = checker.play(move); !fault.empty())
        throw Disagreement("{}, is illegal: {}", place(), fault);
    });
    if (pictures != nullptr) *pictures += frame(fmt::format("{:>3}. {}", number, move), checker);
  }
  if (!checker.is_won())
    throw Disagreement("every move is legal, but after move {} the goal is not reached", number);
}

Answer check(const Job& job, const Runtime&) {
  const std::unique_ptr<SolutionChecker> checker =
      job.method->as<detail::ReplayMethod>()->checker(job.params);
  const std::string moves = job.check.value_or("");
  Answer answer;
  replay(*checker, moves, job.goal == Question::Goal::solve ? &answer.picture : nullptr);
  answer.quantities = checker->outcome();
  answer.quantities.set("moves_at_most", checker->moves_in(moves).size());
  return answer;
}

}  // namespace

Family refereed(Family family,
                const std::function<std::unique_ptr<SolutionChecker>(const Params&)>& referee,
                const std::vector<std::string>& quantities) {
  Method method{.name = "replay",
                .quantities = {"moves_at_most"},
                .evaluate = check,
                .solve = check,
                .kind = detail::ReplayMethod{referee}};
  method.quantities.insert(method.quantities.end(), quantities.begin(), quantities.end());
  family.methods.push_back(method);
  family.spell = [make = referee](const Params& params, const Solution& solution) {
    const std::unique_ptr<SolutionChecker> checker = make(params);
    std::string moves;
    for (const Pair& move : solution) {
      const std::string word = checker->spell(move.second);
      moves += (moves.empty() ? "" : " ") + word;
      if (!checker->play(word).empty()) break;  // The replay of this text will say why.
    }
    return moves;
  };
  family.draw = [make = referee, spell = family.spell](const Params& params,
                                                       const Solution& solution) {
    std::string pictures;
    replay(*make(params), spell(params, solution), &pictures);
    return pictures;
  };
  family.is_valid = [make = referee](const Params& params, const Solution& solution) {
    const std::unique_ptr<SolutionChecker> checker = make(params);
    const auto is_legal = [&](const Pair& move) {
      return checker->play(checker->spell(move.second)).empty();
    };
    return std::all_of(solution.begin(), solution.end(), is_legal) && checker->is_won();
  };
  return family;
}

}  // namespace census
