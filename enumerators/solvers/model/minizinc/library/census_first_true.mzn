% The place, from 1, of the first condition of an if that holds. The last is that of its else.
function var int: census_first_true(array[int] of var bool: conditions) :: promise_total =
  let { array[int] of var bool: c = array1d(conditions) } in
  1 + sum(i in 1..length(c) - 1)(bool2int(not exists(j in 1..i)(c[j])));
