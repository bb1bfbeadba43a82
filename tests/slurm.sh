#!/usr/bin/env bash
# Runs the demo on Slurm, cancels one job on the way, and checks that the results equal a local run's.
# Usage, on a login node with the `cluster` extra installed:
#     tests/slurm.sh SHARED_FOLDER [Snakemake's options]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
folder=$(realpath -m "$1")
shift
mkdir -p "$folder"/{local,slurm}
run() { (cd "$folder/$1" && shift && snakemake --snakefile "$checkout/Snakefile" "$@" >snakemake.log 2>&1); }

run local --cores all "$@"

# Only a job of this run is cancelled: it is known by its working folder and its rule.
cancel_one() {
  while sleep 0.2; do
    job=$(squeue --me -h -t running -o '%i|%Z|%k' | grep -F -m1 "|$folder/slurm|rule_features" || true)
    [[ -n $job ]] && scancel "${job%%|*}" && break
  done
}
cancel_one &
trap 'kill %1 2>/dev/null || true' EXIT
run slurm --profile "$checkout/profiles/slurm" "$@"

grep 'Trying to restart job' "$folder/slurm/snakemake.log"
diff -r -x work -x logs -x report.html "$folder"/{local,slurm}/results
echo "Slurm retried the cancelled job, and gave the same results."
