#!/usr/bin/env bash
# A survey as a Slurm job array: one shard a task, each resuming from its checkpoint if it is
# killed and requeued. Submit it from an empty folder that all nodes share, with grundy on PATH:
#
#   sbatch --array=1-8 survey.sh subtraction --max-move 30
#   grundy survey merge shard-*.jsonl --records
#
# To run some shards again, say how many there are in all:
#
#   SHARDS=8 sbatch --array=3,5 survey.sh subtraction --max-move 30
#
#SBATCH --job-name=grundy-survey
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}
threads=${SLURM_CPUS_PER_TASK:-1}
# Slurm gives the memory in MiB, for the node or for each core.
memory=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * threads))}

# Adds an option, unless it was given to this script.
arguments=("$@")
default() {
    for argument in "${arguments[@]}"; do
        if [[ $argument == "$1" || $argument == "$1="* ]]; then
            return
        fi
    done
    arguments+=("$1" "$2")
}

default --threads "$threads"
if ((memory > 0)); then
    default --memory "$((memory * 3 / 4))M"
fi

exec grundy survey "${arguments[@]}" \
    --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --checkpoint "shard-$shard.ckpt" \
    --output "shard-$shard.jsonl"
