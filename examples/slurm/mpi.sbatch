#!/usr/bin/env bash
# One job over MPI ranks, which requeues itself until it is finished:
#   sbatch --nodes=4 --ntasks-per-node=1 --cpus-per-task=64 --time=4:00:00 mpi.sbatch count pawns --n 12 --pawns 10 --digest
#SBATCH --job-name=census
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --open-mode=append
set -u

mpirun --bind-to none census-mpi "$@" --checkpoint whole.db --output result.txt &
run=$!

# mpirun passes SIGUSR1 on to the ranks, which save and exit 3.
warned=false
trap 'warned=true; kill -USR1 $run' USR1
wait $run
status=$?
if $warned; then
  wait $run
  status=$?
  ((status != 3)) || scontrol requeue "$SLURM_JOB_ID"
fi
exit $status
