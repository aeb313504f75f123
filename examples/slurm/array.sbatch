#!/usr/bin/env bash
# One shard for each task of an array. submit.sh starts it:
#   sbatch --array=0-15 array.sbatch 16 count pawns --n 12 --pawns 10 --digest
#SBATCH --job-name=census
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --open-mode=append
set -u

# The number of shards is given, as SLURM_ARRAY_TASK_COUNT is smaller when a few tasks are rerun.
shards=$1
shift
census "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint 'shard-{shard}.db' &
run=$!

# Slurm warns this script before the time limit; census then saves and exits 3.
warned=false
trap 'warned=true; kill -USR1 $run' USR1
wait $run
status=$?
if $warned; then
  wait $run
  status=$?
  ((status != 3)) || scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit $status
