#!/usr/bin/env bash
# Three kinds of table. Run it from the top of the checkout.
set -euo pipefail

# A b-file for OEIS A179058: six pawns on an n x n board.
scripts/census table pawns --n 1..40 --format bfile

# A triangle, OEIS A032434: the Josephus survivor for each step up to n.
scripts/census table josephus --n 1..8 --step 1..n --format csv

# One index that drives two options, with each count split by the sides' sum.
scripts/census table card-frame --for k=3..5 --width k --height k --by sum --format markdown
