#!/usr/bin/env bash
# Submits a job as an array of shards, and a merge that follows it. Options for sbatch come from
# its SBATCH_* variables. census must be installed on the path.
#   submit.sh 16 count pawns --n 12 --pawns 10 --digest
set -euo pipefail

array=$(sbatch --parsable --array="0-$(($1 - 1))" "$(dirname "$0")/array.sbatch" "$@")
sbatch --dependency="afterany:${array%;*}" --job-name=census-merge \
  --wrap 'census merge shard-*.db --into whole.db --output result.txt'
