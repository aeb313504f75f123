#include <census/guess/guess.hpp>

#include <census/base/error.hpp>
#include <census/base/version.hpp>
#include <census/guess/closed_form.hpp>
#include <census/guess/notation.hpp>
#include <census/io/json.hpp>

namespace census::detail {
namespace {

void note_support(const Support& support, const Sequence& sequence, Guess& into) {
  into.valid_from = sequence.index(support.irregular);
  into.supporting_terms = sequence.terms.size() - support.irregular;
  into.spare_terms = support.spare;
}

void note_fit(const QuasiPolynomial& fit, const Sequence& sequence, Guess& into) {
  const std::size_t period = fit.constituents.size();
  into.kind = period == 1 ? Guess::Kind::polynomial : Guess::Kind::quasi_polynomial;
  into.formula = formula_text(fit, sequence);
  into.degree = fit.degree();
  if (period > 1) into.period = sequence.stride * period;
  note_support(fit.support, sequence, into);
}

void note_fit(const Recurrence& fit, const Sequence& sequence, const Runtime& runtime,
              Guess& into) {
  into.kind = fit.degree() == 0 ? Guess::Kind::recurrence : Guess::Kind::holonomic;
  into.recurrence = recurrence_text(fit, sequence);
  into.recurrence_from = sequence.index(fit.support.irregular + fit.order());
  into.order = fit.order();
  note_support(fit.support, sequence, into);
  if (fit.degree() > 0) {
    into.degree = fit.degree();
  } else {
    into.generating_function = generating_function_text(fit, sequence);
    // This takes far fewer terms than a fit to each residue class, if the period is long.
    if (const auto periodic = as_quasi_polynomial(fit, sequence, runtime))
      return note_fit(*periodic, sequence, into);
  }
  into.formula = closed_form(fit, sequence, runtime);
}

std::string description(const Guess& guess) {
  const int degree = guess.degree.value_or(0);
  const std::size_t order = guess.order.value_or(0);
  switch (guess.kind) {
    case Guess::Kind::polynomial: return fmt::format("a polynomial of degree {}", degree);
    case Guess::Kind::quasi_polynomial:
      return fmt::format("a quasi-polynomial of degree {} and period {}", degree,
                         guess.period.value_or(1));
    case Guess::Kind::recurrence:
      return fmt::format("a linear recurrence of order {} with constant coefficients", order);
    default:
      return fmt::format("a linear recurrence of order {} with coefficients of degree {}", order,
                         degree);
  }
}

}  // namespace

std::string name_of(Guess::Kind kind) {
  constexpr const char* kNames[] = {"none", "polynomial", "quasi-polynomial", "recurrence",
                                    "holonomic"};
  return kNames[static_cast<int>(kind)];
}

Guess guess(const Sequence& sequence, const Runtime& runtime) {
  Guess found{
      .variable = sequence.variable, .stride = sequence.stride, .terms = sequence.terms.size()};
  // GMP and FLINT abort if they get no memory. A fit copies the first terms several times.
  constexpr std::size_t kMostUsed = 1010;
  Reservation memory(runtime, "fitting the terms");
  for (const Integer& term :
       std::span(sequence.terms).first(std::min(sequence.terms.size(), kMostUsed)))
    memory.grow(static_cast<double>(bit_length(term)));
  if (const auto polynomials = fit_quasi_polynomial(sequence, runtime)) {
    note_fit(*polynomials, sequence, found);
  } else if (const auto constant = fit_constant_recurrence(sequence, runtime)) {
    note_fit(*constant, sequence, runtime, found);
  } else if (const auto holonomic = fit_holonomic(sequence, runtime)) {
    note_fit(*holonomic, sequence, runtime, found);
  }
  return found;
}

std::string Guess::text() const {
  std::string lines;
  if (!is_complete) {
    lines = fmt::format(
        "terms so far, from {} = {}: {}{}\n", variable, first_index, Value(first_terms).text(", "),
        terms > first_terms.size() ? fmt::format(" and {} more", terms - first_terms.size()) : "");
  }
  if (!was_tried) return lines;
  if (!valid_from) {
    return lines + fmt::format(
                       "none: no polynomial, quasi-polynomial or linear recurrence fits the {} "
                       "term{} with {} to "
                       "spare\n",
                       terms, terms == 1 ? "" : "s", Support::kFewestSpare);
  }
  lines += fmt::format("conjecture: {}\n", description(*this));
  const auto from = [&](const Integer& first) {
    return stride == 1 ? fmt::format("{} >= {}", variable, first)
                       : fmt::format("{} = {}, {}, {}, ...", variable, first,
                                     Integer(first + stride), Integer(first + 2 * stride));
  };
  if (!formula.empty())
    lines += fmt::format("a({}) = {} for {}\n", variable, formula, from(*valid_from));
  if (recurrence_from) lines += fmt::format("{} for {}\n", recurrence, from(*recurrence_from));
  if (!generating_function.empty())
    lines += fmt::format("generating function: {}\n", generating_function);
  return lines +
         fmt::format(
             "It fits {} {} terms, from {} = {} on, and predicted {} of them. That is no proof.\n",
             supporting_terms == terms ? "all" : fmt::format("{} of the", supporting_terms), terms,
             variable, *valid_from, spare_terms);
}

std::string Guess::json() const {
  Json json = Json::object();
  json.set("format", kJsonFormat)
      .set("version", std::string(version()))
      .set("kind", name_of(kind))
      .set("variable", variable)
      .set("terms", terms)
      .set("valid_from", valid_from ? Value(*valid_from) : Value());
  if (!is_complete) {
    json.set("complete", false)
        .set("first_index", first_index)
        .set("first_terms", Json::result(first_terms))
        .set("fitted", was_tried);
  }
  if (valid_from)
    json.set("conjecture", true)
        .set("supporting_terms", supporting_terms)
        .set("spare_terms", spare_terms);
  if (stride != 1) json.set("stride", stride);
  if (!formula.empty()) json.set("formula", formula);
  if (recurrence_from) json.set("recurrence", recurrence).set("recurrence_from", *recurrence_from);
  if (!generating_function.empty()) json.set("generating_function", generating_function);
  if (degree) json.set("degree", *degree);
  if (period) json.set("period", *period);
  if (order) json.set("order", *order);
  return json.line();
}

}  // namespace census::detail
