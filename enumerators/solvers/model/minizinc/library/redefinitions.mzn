% Set variables become arrays of Booleans.
include "nosets.mzn";
include "census_unchained.mzn";

% FlatZinc has no index sets, so these take what they need of them as arguments.
predicate census_table(array[int] of var int: x, array[int] of int: rows);
predicate census_regular(array[int] of var int: x, int: states, int: symbols,
                         array[int] of int: transitions, int: start, set of int: accepting);
predicate census_circuit(array[int] of var int: successors, int: first);
predicate census_inverse(array[int] of var int: forth, int: first_of_forth,
                         array[int] of var int: back, int: first_of_back);

function int: census_first(set of int: indices) = if card(indices) = 0 then 1 else min(indices) endif;
