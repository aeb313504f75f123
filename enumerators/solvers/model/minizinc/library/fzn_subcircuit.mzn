predicate census_subcircuit(array[int] of var int: successors, int: first);
predicate fzn_subcircuit(array[int] of var int: x) = census_subcircuit(x, census_first(index_set(x)));
