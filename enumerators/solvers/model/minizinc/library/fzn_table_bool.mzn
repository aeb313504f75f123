include "fzn_table_int.mzn";

predicate fzn_table_bool(array[int] of var bool: x, array[int, int] of bool: t) =
  fzn_table_int([bool2int(b) | b in x], arrayXd(t, [bool2int(b) | b in t]));
