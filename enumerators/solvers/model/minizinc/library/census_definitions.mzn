% The predicates of this library in terms of MiniZinc's own, so that another solver can be given a
% file that was flattened for census.
include "alldifferent.mzn";
include "alldifferent_except.mzn";
include "circuit.mzn";
include "global_cardinality.mzn";
include "inverse.mzn";
include "cumulative.mzn";
include "nvalue.mzn";
include "sort.mzn";
include "regular.mzn";
include "subcircuit.mzn";
include "table.mzn";

function array[int] of var int: census_from(int: first, array[int] of var int: x) =
  array1d(first..first + length(x) - 1, x);

predicate census_table(array[int] of var int: x, array[int] of int: rows) =
  length(rows) > 0 /\ table(x, array2d(1..length(rows) div length(x), index_set(x), rows));
predicate census_regular(array[int] of var int: x, int: states, int: symbols,
                         array[int] of int: transitions, int: start, set of int: accepting) =
  regular(x, states, symbols, array2d(1..states, 1..symbols, transitions), start, accepting);
predicate census_circuit(array[int] of var int: successors, int: first) =
  circuit(census_from(first, successors));
predicate census_inverse(array[int] of var int: forth, int: first_of_forth,
                         array[int] of var int: back, int: first_of_back) =
  inverse(census_from(first_of_forth, forth), census_from(first_of_back, back));
predicate census_lin_le(array[int] of int: factors, array[int] of var int: x, int: most) =
  int_lin_le(factors, x, most);
predicate census_cumulative(array[int] of var int: s, array[int] of var int: d,
    array[int] of var int: r, var int: b) = cumulative(s, d, r, b);
predicate census_nvalue(var int: n, array[int] of var int: x) = nvalue(n, x);
predicate census_sort(array[int] of var int: x, array[int] of var int: y) = sort(x, y);
predicate census_subcircuit(array[int] of var int: successors, int: first) =
  subcircuit(census_from(first, successors));
