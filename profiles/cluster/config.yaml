# snakemake --profile profiles/cluster    (needs the `cluster` extra; see docs/cluster.md)
# For any scheduler with a command that submits a script. This one is PBS's: put your own in its place.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime={resources.runtime}:00
cluster-generic-cancel-cmd: qdel
jobs: 200
retries: 2 # each attempt doubles the memory and time
latency-wait: 60
cores: 2 # the most for one submission; on larger nodes, up to 16 speeds up the long jobs
# Jobs of a few seconds share a submission.
groups:
  inspect: inspect
  split: split
group-components:
  inspect: 4
  split: 4
