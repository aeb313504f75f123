% Prints a graph as an edge list, as the folder obtuse_knight has them.
include "boards.mzn";

output ["\(u)\n" | u in Cell] ++ ["\(tail[e]) \(head[e])\n" | e in Edge];
