# snakemake --profile profiles/cluster    (needs the `cluster` extra; see docs/cluster.md)
# For any scheduler. These three commands are PBS's: put your own in their place.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime={resources.runtime}:00
# Without this, a job that the scheduler killed would be awaited for ever. PBS must keep a job history.
# Snakemake first tries the command as a file name, so keep it under 255 characters, or name a script here.
cluster-generic-status-cmd: |-
  status() {
    job=$(qstat -xf $1 2>&1)
    case $job in
    *"Exit_status = 0"*) echo success;;
    *"job_state = F"*|*"Unknown Job"*) echo failed;;
    *job_state*|*"cannot connect"*) echo running;;
    *) echo "$job" >&2; false;;
    esac
  }; status
cluster-generic-cancel-cmd: qdel
jobs: 200
retries: 2 # each attempt doubles the memory and time
latency-wait: 60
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
