% n queens, no two in a line.
{ queen(1..n, 1..n) }.
:- R = 1..n, not 1 { queen(R, C) } 1.
:- C = 1..n, not 1 { queen(R, C) } 1.
:- D = 2..2*n, 2 { queen(R, D - R) : R = 1..n }.
:- D = 1-n..n-1, 2 { queen(R, R - D) : R = 1..n }.
