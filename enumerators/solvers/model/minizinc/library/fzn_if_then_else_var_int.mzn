% The standard decomposition hides that the result is a function of the rest, which dp needs to know.
include "census_first_true.mzn";

predicate fzn_if_then_else_var_int(array[int] of var bool: c, array[int] of var int: x, var int: y) =
  array_var_int_element(census_first_true(c), array1d(x), y);
