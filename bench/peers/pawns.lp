% Six pawns on an n x n board, an even number in every line.
% Three rows and three columns are in use, since each of them must hold two.
3 { row(1..n) } 3.
3 { col(1..n) } 3.
2 { pawn(R, 1..n) } 2 :- row(R).
:- pawn(_, C), not col(C).
:- col(C), not 2 { pawn(R, C) } 2.
