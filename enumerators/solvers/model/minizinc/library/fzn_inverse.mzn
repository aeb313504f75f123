predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  census_inverse(f, census_first(index_set(f)), invf, census_first(index_set(invf)));
