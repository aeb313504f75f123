predicate fzn_regular_set(array[int] of var int: x, int: Q, set of int: S,
                          array[int, int] of int: d, int: q0, set of int: F) =
  census_regular([symbol - min(S) + 1 | symbol in x], Q, card(S), array1d(d), q0, F);

% The standard library still declares this overload, and expects its body here.
predicate fzn_regular(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d,
                      int: q0, set of int: F) =
  fzn_regular_set(x, Q, S, d, q0, F);
