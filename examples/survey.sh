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
memory=()
if [[ ${SLURM_MEM_PER_NODE:-0} -gt 0 ]]; then
    memory=(--memory "$((SLURM_MEM_PER_NODE * 3 / 4))M")
fi

exec grundy survey "$@" "${memory[@]}" \
    --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --checkpoint "shard-$shard.ckpt" \
    --output "shard-$shard.jsonl"
