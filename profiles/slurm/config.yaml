# snakemake --profile profiles/slurm      (needs the `cluster` extra; see docs/cluster.md)
# Each rule asks for its own memory and time. Name your partition and account under default-resources.
executor: slurm
jobs: 200
retries: 2 # each attempt doubles the memory and time
latency-wait: 60
slurm-status-command: squeue # with sacct, the plugin misses "CANCELLED by <user>" and waits for ever
slurm-init-seconds-before-status-checks: 2
seconds-between-status-checks: 2
default-resources:
  disk_mb: 100 # jobs write to the results folder, not to a node's own disk
  # slurm_partition: main
  # slurm_account: lab
cores: 2 # the most for one submission; on larger nodes, up to 16 speeds up the long jobs
# Jobs of a few seconds share a submission.
groups:
  inspect: inspect
  level: level
  split: split
group-components:
  inspect: 4
  level: 4
  split: 4
