include "census_first_true.mzn";

predicate fzn_if_then_else_int(array[int] of var bool: c, array[int] of int: x, var int: y) =
  array_int_element(census_first_true(c), array1d(x), y);
