include "census_first_true.mzn";

predicate fzn_if_then_else_var_bool(array[int] of var bool: c, array[int] of var bool: x, var bool: y) =
  array_var_bool_element(census_first_true(c), array1d(x), y);
