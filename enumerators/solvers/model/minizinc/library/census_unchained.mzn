% A solver cannot switch off MiniZinc's chain compression, which before version 2.9.4 drops
% inequalities that are needed. It does not see them under another name.
predicate census_lin_le(array[int] of int: factors, array[int] of var int: x, int: most);
predicate int_lin_le(array[int] of int: factors, array[int] of var int: x, int: most) =
  census_lin_le(factors, x, most);
