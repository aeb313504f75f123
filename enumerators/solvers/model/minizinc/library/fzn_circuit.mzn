predicate fzn_circuit(array[int] of var int: x) = census_circuit(x, census_first(index_set(x)));
