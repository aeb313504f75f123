predicate census_nvalue(var int: n, array[int] of var int: x);
predicate fzn_nvalue(var int: n, array[int] of var int: x) = census_nvalue(n, x);
